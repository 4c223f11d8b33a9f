"""Sets plain blocks of HTML several times faster than WeasyPrint, which then only has to place them on pages.

It follows the same stylesheet, but knows only a small part of CSS. A block that uses any other part, or a character
that our fonts lack, is left to WeasyPrint, so a theme can do anything and loses only speed by it.
"""
