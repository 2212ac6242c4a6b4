import json

from tests.knowledge.importing.generators.test_jekyll import page

CONFIG = """
project: {output-dir: docs, render: ["*.qmd", "*.ipynb", "!scratch/"]}
website: {site-url: "https://sam.example", drafts: [posts/later.qmd]}
"""
NOTEBOOK = json.dumps({"cells": [{"cell_type": "markdown", "source": "Tides rise."}], "nbformat": 4, "metadata": {}})


def test_what_the_project_renders_comes_in_once(build):
    held_back = ["scratch/a.qmd", "_part.qmd", "README.qmd", "notes.md", "posts/later.qmd", "ideas/a.qmd"]
    found = build(
        {
            "_quarto.yml": CONFIG,
            "index.qmd": page("", title="Posts", listing="posts"),
            "about.qmd": page(),
            "posts/fog/index.qmd": page(date="2024-05-01"),
            "posts/tides.ipynb": NOTEBOOK,
            "posts/draft.qmd": page(draft="true"),
            "ideas/_metadata.yml": "draft: true",
            "docs/index.html": "<p>Built last year.</p>",
            "docs/sitemap.xml": "",
            **dict.fromkeys(held_back, page()),
        }
    )
    assert {name: (each.url, each.date) for name, each in found.items()} == {
        "about.qmd": ("https://sam.example/about.html", ""),
        "posts/fog/index.qmd": ("https://sam.example/posts/fog/", "2024-05-01"),
        "posts/tides.ipynb": ("https://sam.example/posts/tides.html", ""),
    }
