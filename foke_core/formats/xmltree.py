"""XML from strangers: no entities, and a bounded depth and size."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _
from foke_core.formats import limits


class _BoundedBuilder(TreeBuilder):
    depth = 0
    elements = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        self.elements += 1
        if self.depth > limits.MARKUP_DEPTH:
            raise BadFile(
                _("The XML is nested more than {most} levels deep.").format(
                    most=limits.MARKUP_DEPTH
                )
            )
        if self.elements > limits.XML_ELEMENTS:
            raise BadFile(
                _("The XML has more than {most:,} elements.").format(most=limits.XML_ELEMENTS)
            )
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def check_elements(parts: Iterable[bytes], most: int) -> None:
    """A quick count for XML that another library is about to parse."""
    if sum(part.count(b"<") - part.count(b"</") for part in parts) > most:
        raise BadFile(
            _("It has more than {most:,} pieces of markup. Split it into parts.").format(most=most)
        )


def parse_xml(data: bytes | str) -> Element:
    parser = DefusedXMLParser(target=_BoundedBuilder())
    try:
        parser.feed(data)
        return parser.close()
    except ParseError as error:
        cause = ErrorString(error.code)
        raise BadFile(
            _("The XML is broken at line {line}: {cause}.").format(
                line=error.position[0], cause=cause
            )
        ) from error
    except DefusedXmlException as error:
        raise BadFile(_("The XML declares entities, which FOKE does not expand.")) from error
    except BadFile:
        raise
    except (LookupError, ValueError) as error:
        raise BadFile(_("The XML names an encoding that FOKE cannot read. Use UTF-8.")) from error
