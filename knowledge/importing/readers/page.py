"""A web page, without the site around it."""

import re
from dataclasses import replace

from bs4 import BeautifulSoup, Tag

from knowledge.importing.readers.base import Reading, Source, absolute
from knowledge.importing.readers.dates import iso_date
from knowledge.importing.readers.front_matter import reading_of, split_front_matter
from knowledge.importing.readers.markup import attribute, keep_visible, parse, text_of, to_markdown
from knowledge.text.hiding import without_comments

# Menus and buttons say nothing, and comments are other people's words. A footer of an article or a quote says who
# wrote it, and so stays.
FURNITURE = (
    "nav, [role=navigation], [role=search], [role=contentinfo], [role=dialog], button, label, "
    "footer:not(:is(blockquote, article, section, figure, li) *), footer:-soup-contains('©'), "
    "#footer, .site-footer, .navbar, "
    ".breadcrumb, .breadcrumbs, .pagination, .skip-link, .headerlink, .sharedaddy, .related-posts, .cookie-banner, "
    ".cookie-notice, .cookie-consent, #cookie-banner, footer :is(.tags, .post-tags, .tags-links, .cat-links), "
    "#comments, .comments, .comments-area, .comment-list, #disqus_thread, #respond"
)
# A CV's side bar holds skills and languages, so only an element with most of the words stands for the page.
MAIN_SHARE = 0.8
PUBLISHED = (
    "meta[property='article:published_time'], [itemprop=datePublished], meta[name=citation_publication_date], "
    "meta[name='dc.date' i], meta[name=date], time.dt-published, time.published, time[pubdate]"
)
ARTICLE_DATA = re.compile(r'"@type"\s*:\s*\[?\s*"\w*(Article|Posting)"')


def read(source: Source) -> list[Reading]:
    fields, html = split_front_matter(source.markup())
    soup = parse(without_comments(html) if fields else html)  # a site's source has its generator's comments too
    base = absolute(attribute(soup, "base[href]", "href"), source.url) or source.url
    url = attribute(soup, "link[rel=canonical]", "href") or attribute(soup, "[property='og:url']", "content")
    date = _date(soup)
    for element in keep_visible(soup).select(FURNITURE):
        if element.name not in {"html", "body"}:
            element.extract()
    if soup.body is None:
        return []
    notes = [note.extract() for note in soup.find_all(class_="twin-note")]
    content = _main_content(soup.body)
    marks = {mark.get_text() for mark in content.find_all("verbatim")}
    content.extend(note for note in notes if note.contents[0].get_text().rstrip(": ") in marks)
    heading = soup.select_one("article h1, main h1") or soup.h1
    title = attribute(soup, "[property='og:title']", "content") or text_of(heading) or text_of(soup.title)
    if heading and not content.h1:
        content.insert(0, heading)
    url = absolute(url, base)
    reading = reading_of(fields, to_markdown(content, base=base or url), title=title)
    return [replace(reading, url=reading.url or url, date=reading.date or date)]


def _main_content(body: Tag) -> Tag:
    enough = MAIN_SHARE * len(text_of(body))
    for selector in ["article", "main, [role=main]"]:
        found = body.select(selector)
        if len(found) == 1 and len(text_of(found[0])) >= enough:
            return found[0]
    return body


def _date(soup: BeautifulSoup) -> str:
    """When the page says that it was published. A list of posts gives several dates, and has none of its own."""
    stated = list(soup.select(PUBLISHED))
    if not stated and len(soup.find_all("article")) == 1:
        stated = soup.select("article header time[datetime]")[:1]
    stated = [element for element in stated if element.name == "meta" and not element.get("itemprop")][:1] or stated
    dates = {iso_date(str(each.get("content") or each.get("datetime") or text_of(each))) for each in stated}
    for data in soup.find_all("script", type="application/ld+json", string=ARTICLE_DATA):
        dates = dates or set(map(iso_date, re.findall(r'"datePublished"\s*:\s*"([^"]*)', data.get_text())))
    return dates.pop() if len(dates) == 1 else ""
