"""A campaign may come from someone else, so its templates must reach neither Python nor the disk."""

from typing import Any

from jinja2.sandbox import SandboxedEnvironment

from atlas.theme import Theme


class Sandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # A theme hands out paths, and a path can read or write any file.
        return not isinstance(obj, Theme) and super().is_safe_attribute(obj, attr, value)
