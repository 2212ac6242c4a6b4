"""The model's three tools. A low-risk tool runs under a time limit; a high-risk one has nothing to run."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum
from typing import Any

from django.core.exceptions import ValidationError as InvalidAddress
from django.core.validators import validate_email
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from approvals.models import LONGEST_MESSAGE, LONGEST_NAME
from knowledge.snapshot import Excerpt, Snapshot
from knowledge.text.sensitive import find_sensitive
from knowledge.text.storable import UNSTORABLE

ADDRESS = re.compile(r"(?<![\w.%+'-])'?([\w.%+'-]++@[\w-]++(?:\.[\w-]++)++)")

_runner = ThreadPoolExecutor(max_workers=8, thread_name_prefix="tool")


class ToolError(Exception):
    """Its text goes to the model, so that it can correct itself."""


class Risk(Enum):
    LOW = "reads published knowledge"
    HIGH = "would act in the world, so it can only be queued for the owner"


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, str_strip_whitespace=True, frozen=True)


class Search(Arguments):
    query: str = Field(min_length=1, max_length=500, description="A few words or a question, in any language.")


class ContactDetails(Arguments):
    name: str = Field(min_length=1, max_length=LONGEST_NAME, description="The visitor's name.")
    email: str = Field(max_length=254, description="The visitor's mail address, exactly as they typed it.")
    message: str = Field(min_length=1, max_length=LONGEST_MESSAGE, description="The message, in the visitor's words.")

    @field_validator("name", "message")
    @classmethod
    def _storable(cls, text: str) -> str:
        if UNSTORABLE.search(text) or find_sensitive(text):
            raise ValueError("holds a sensitive number or a control character")
        return text

    @field_validator("email")
    @classmethod
    def _valid_address(cls, address: str) -> str:
        try:
            validate_email(address)
        except InvalidAddress:
            raise ValueError("is not a mail address") from None
        return address


@dataclass(frozen=True, kw_only=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    risk: Risk
    read: Callable[[Snapshot, Any], Sequence[Excerpt]] | None = None
    seconds: float = 5

    def definition(self) -> dict[str, Any]:
        # A strict schema takes no length limits, so those are checked here, after the call.
        fields = self.arguments.model_fields
        schema = {
            "type": "object",
            "properties": {
                name: {"type": "string", "description": field.description} for name, field in fields.items()
            },
            "required": list(fields),
            "additionalProperties": False,
        }
        return {"name": self.name, "description": self.description, "strict": True, "input_schema": schema}


CONTACT_TOOL = "draft_contact_message"
TOOLS = {
    tool.name: tool
    for tool in [
        Tool(
            name="search_knowledge",
            description="Searches all of the owner's documents. Use it when the sources at hand lack the answer and "
            "the index lists a document that is not among them, or when the visitor asks you to search.",
            arguments=Search,
            risk=Risk.LOW,
            read=lambda knowledge, search: knowledge.search(search.query),
        ),
        Tool(
            name="get_availability",
            description="Gives the owner's dated statement of their availability. Use it for every question about "
            "whether or when they are open to a job, a project or a meeting.",
            arguments=Arguments,
            risk=Risk.LOW,
            read=lambda knowledge, _: knowledge.availability,
        ),
        Tool(
            name=CONTACT_TOOL,
            description="Queues a message for the owner's approval; it sends nothing. Use it only when the visitor "
            "asks to pass a message on, and has typed their own name, their own mail address and the message.",
            arguments=ContactDetails,
            risk=Risk.HIGH,
        ),
    ]
}
DEFINITIONS = [tool.definition() for tool in TOOLS.values()]


def call_tool(
    name: str, arguments: object, *, knowledge: Snapshot, typed: Sequence[str]
) -> Sequence[Excerpt] | ContactDetails:
    """Passages from a low-risk tool, or what a high-risk one wants queued. `typed` is all the visitor wrote."""
    if not (tool := TOOLS.get(name)):
        raise ToolError(f"There is no such tool. The tools are {', '.join(TOOLS)}.")
    try:
        valid = tool.arguments.model_validate(arguments)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise ToolError(f"Bad arguments. {faults}") from None
    if tool.risk is Risk.HIGH:
        assert isinstance(valid, ContactDetails)
        if valid.email.casefold() not in {found.casefold() for text in typed for found in ADDRESS.findall(text)}:
            raise ToolError("The visitor has not typed that address. Answer [contact] to ask for it.")
        return valid
    assert tool.read
    running = _runner.submit(tool.read, knowledge, valid)
    try:
        return running.result(timeout=tool.seconds)
    except TimeoutError:
        running.cancel()
        raise ToolError("The tool took too long.") from None
