from twin_site.aliases import serve_old_modules

serve_old_modules()
