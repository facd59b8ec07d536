"""Streaming XML safely: no entities, no external files, bounded depth."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from sensewalk.core import FormatError
from sensewalk.formats.text import FilePath, open_bytes

MAX_DEPTH = 100


def elements(path: FilePath, *tags: str) -> Iterator[tuple[Element, list[Element]]]:
    """Each whole element with one of `tags` (without its namespace), and its ancestors. It is dropped after use."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    ancestors: list[Element] = []
    with open_bytes(path) as file:
        try:
            for event, element in iterparse(file, ("start", "end")):
                if event == "start":
                    element.tag = element.tag.rpartition("}")[2]
                    ancestors.append(element)
                    if len(ancestors) > MAX_DEPTH:
                        raise FormatError(path, None, f"nests elements more than {MAX_DEPTH} deep")
                    continue
                ancestors.pop()
                if element.tag in tags:
                    yield element, ancestors
                    if ancestors:
                        ancestors[-1].remove(element)
        except ParseError as error:
            raise FormatError(path, error.position[0], f"is not well-formed XML ({str(error).split(':')[0]})") from None
        except DefusedXmlException:
            raise FormatError(path, None, "declares XML entities, which are not read; expand them first") from None
        except FormatError:
            raise
        except (LookupError, ValueError) as error:
            raise FormatError(path, 1, f"declares an encoding that cannot be read ({error})") from None


def text_of(element: Element | None) -> str:
    """All the text inside, with runs of white space as one space."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def attribute(element: Element, name: str, path: FilePath) -> str:
    if (value := element.get(name)) is None:
        raise FormatError(path, None, f"has a <{element.tag}> without the attribute {name}")
    return value.strip()
