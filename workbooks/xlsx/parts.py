"""What openpyxl leaves out of a workbook's zip, or writes as Microsoft's schema forbids."""

import re

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_FONT_ORDER = (b"b", b"i", b"sz", b"color", b"name", b"family", b"scheme")
# The record that cm="1" in a cell points to: its formula is a dynamic array.
_METADATA = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<metadata xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"
 xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">
<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1"
 pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1"
 clearComments="1" assign="1" coerce="1" cellMeta="1"/></metadataTypes>
<futureMetadata name="XLDAPR" count="1"><bk><extLst>
<ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">
<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>
<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata>
</metadata>"""


def order_fonts(parts: dict[str, bytes]) -> None:
    def ordered(font: re.Match[bytes]) -> bytes:
        found = re.findall(rb"(<(\w+)[^>]*/>)", font[1])
        found.sort(key=lambda each: _FONT_ORDER.index(each[1]))
        return b"<font>%s</font>" % b"".join(element for element, _ in found)

    parts["xl/styles.xml"] = re.sub(rb"<font>(.*?)</font>", ordered, parts["xl/styles.xml"])


def add_dynamic_arrays(parts: dict[str, bytes]) -> None:
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml"
    relation = f"{_OFFICE}/relationships/sheetMetadata"
    entries = {
        "[Content_Types].xml": f'<Override PartName="/xl/metadata.xml" ContentType="{kind}"/>',
        "xl/_rels/workbook.xml.rels": (
            f'<Relationship Id="rIdMetadata" Type="{relation}" Target="metadata.xml"/>'
        ),
    }
    parts["xl/metadata.xml"] = _METADATA.encode()
    for name, entry in entries.items():
        before, bracket, end = parts[name].rpartition(b"</")
        parts[name] = before + entry.encode() + bracket + end
