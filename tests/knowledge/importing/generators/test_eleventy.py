from tests.knowledge.importing.generators.test_jekyll import JOBS, page


def test_pages_follow_their_folders_data(build):
    found = build(
        {
            ".eleventy.js": "module.exports = () => ({ dir: { input: 'src', includes: 'parts' } })",
            ".eleventyignore": "./src/notes/",
            "src/_data/site.js": "export default { url: 'https://sam.example', port: 'Bergen' }",
            "src/_data/jobs.yaml": JOBS,
            "src/index.njk": page("<p>I live in {{ site.port }}.{# Secret. #}</p>"),
            "src/cv.njk": page("{% for job in jobs %}{{ job.company }}{% endfor %}"),
            "src/posts/posts.json": '{"permalink": "blog/{{ page.fileSlug }}/index.html"}',
            "src/posts/2020-03-04-tide.md": "It rose.",
            "src/posts/off.md": page(permalink="false"),
            "src/later/later.11tydata.js": "export default { draft: true }",
            "src/later/a.md": page(),
            "src/notes/a.md": page(),
            "src/parts/footer.md": page(),
            "src/feed.njk": page(permalink="/feed.xml"),
        }
    )
    assert {name: (each.url, each.date) for name, each in found.items()} == {
        "src/index.njk": ("https://sam.example/", ""),
        "src/posts/2020-03-04-tide.md": ("https://sam.example/blog/tide/", "2020-03-04"),
        "src/_data/jobs.yaml": ("https://sam.example/cv/", ""),
    }
    assert found["src/index.njk"].markdown == "I live in Bergen."


def test_titles_keep_their_meaning_and_a_shortcode_is_no_block_of_code(build):
    found = build(
        {
            ".eleventy.js": "",
            "2025-02-19-2.md": "{% highlight %}It rose.{% endhighlight %}",
            "tide.md": page(
                "It fell.", title="10<sup>7</sup> <del>bad</del> waves of H<sub>2</sub>O and L1<sub>0</sub>"
            ),
        }
    )
    assert [(each.title, each.markdown) for _, each in sorted(found.items())] == [
        ("2025-02-19-2", "It rose."),
        ("10⁷ waves of H2O and L1₀", "It fell."),
    ]
