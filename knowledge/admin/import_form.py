"""What an editor hands in to be imported: files, a folder, addresses."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import URLValidator

from knowledge.importing.readers import FORMATS, SUFFIXES
from knowledge.importing.readers.base import MAX_FILE_BYTES, MEGABYTE
from knowledge.importing.sources import is_importable
from knowledge.models import FollowedSource
from knowledge.models.imports import MAX_URL

MAX_SOURCES = 100  # which is also as many files as Django takes in one request

validate_address = URLValidator(["http", "https"], message="%(value)s is not an http or https address.")


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.Field):
    widget = ManyFilesInput


class ImportForm(forms.Form):
    documents = ManyFilesField(
        label="Files",
        required=False,
        widget=ManyFilesInput(attrs={"accept": ",".join(SUFFIXES), "data-limit": MAX_SOURCES}),
        help_text=f"{FORMATS}. Up to {MAX_SOURCES} files of {MAX_FILE_BYTES // MEGABYTE} MB each. "
        "A file with the name of an earlier upload becomes a new version of that document.",
    )
    folder = ManyFilesField(label="Or a folder", required=False, widget=ManyFilesInput(attrs={"webkitdirectory": True}))
    # Django keeps only the last part of an upload's name, so the page's script sends the paths apart.
    folder_paths = forms.CharField(required=False, widget=forms.HiddenInput)
    addresses = forms.CharField(
        label="Or web addresses",
        required=False,
        widget=forms.Textarea(attrs={"rows": 3, "autocapitalize": "off", "spellcheck": "false"}),
        help_text="Pages or feeds, one on each line.",
    )
    follow = forms.TypedChoiceField(
        label="Check these addresses again",
        choices=[("", "Never"), *FollowedSource.Interval.choices],
        coerce=int,
        required=False,
        help_text="What is new or changed then arrives as a draft.",
    )
    publish = forms.BooleanField(
        label="Publish at once", required=False, help_text="Anything with a warning stays a draft until you confirm it."
    )

    def clean_addresses(self) -> list[str]:
        addresses = [text if "://" in text else f"https://{text}" for text in self.cleaned_data["addresses"].split()]
        if len(addresses) > MAX_SOURCES or any(len(address) > MAX_URL for address in addresses):
            raise forms.ValidationError(f"Give at most {MAX_SOURCES} addresses, of {MAX_URL} characters each.")
        for address in addresses:
            validate_address(address)
        return list(dict.fromkeys(addresses))

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.uploads() and not self.cleaned_data["addresses"]:
            raise forms.ValidationError("Choose a file or a folder, or give an address.")
        return self.cleaned_data

    def uploads(self) -> list[tuple[str, UploadedFile]]:
        """Each file with its name, which for a folder's file is its path."""
        files, in_folder = self.cleaned_data["documents"] or [], self.cleaned_data["folder"] or []
        paths = self.cleaned_data["folder_paths"].splitlines()
        if len(paths) != len(in_folder):
            paths = [file.name for file in in_folder]
        named = sorted(zip(paths, in_folder, strict=True), key=lambda pair: pair[0])
        return [(file.name, file) for file in files] + [(path, file) for path, file in named if is_importable(path)]
