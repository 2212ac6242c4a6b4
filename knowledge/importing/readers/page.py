"""A web page, without the site around it."""

from bs4 import BeautifulSoup, Tag

from knowledge.importing.readers.base import Reading, Source
from knowledge.importing.readers.markup import parse_visible, text_of, to_markdown

# Menus and buttons say nothing, and comments are other people's words.
FURNITURE = (
    "nav, [role=navigation], [role=search], [role=contentinfo], [role=dialog], button, label, "
    "footer:not(blockquote *), #footer, .site-footer, .navbar, .breadcrumb, .breadcrumbs, .pagination, .skip-link, "
    ".headerlink, .sharedaddy, .related-posts, .cookie-banner, .cookie-notice, .cookie-consent, #cookie-banner, "
    "#comments, .comments, .comments-area, .comment-list, #disqus_thread, #respond"
)
# A CV's side bar holds skills and languages, so only an element with most of the words stands for the page.
MAIN_SHARE = 0.8


def read(source: Source) -> list[Reading]:
    soup = parse_visible(source.text())
    for element in soup.select(FURNITURE):
        if element.name not in {"html", "body"}:
            element.extract()
    if soup.body is None:
        return []
    content = _main_content(soup.body)
    heading = soup.select_one("article h1, main h1") or soup.h1
    title = _attribute(soup, "[property='og:title']", "content") or text_of(heading) or text_of(soup.title)
    if heading and not content.h1:
        content.insert(0, heading)
    return [
        Reading(
            title=title,
            url=_attribute(soup, "link[rel=canonical]", "href") or _attribute(soup, "[property='og:url']", "content"),
            markdown=to_markdown(content),
        )
    ]


def _main_content(body: Tag) -> Tag:
    enough = MAIN_SHARE * len(text_of(body))
    for selector in ["article", "main, [role=main]"]:
        found = body.select(selector)
        if len(found) == 1 and len(text_of(found[0])) >= enough:
            return found[0]
    return body


def _attribute(soup: BeautifulSoup, selector: str, name: str) -> str:
    element = soup.select_one(selector)
    return str(element.get(name, "")).strip() if element else ""
