"""Takes the manual's picture of the Studio."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import blank_page, studio_address

ROOT = Path(__file__).parents[1]

if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        blank_page(1360, 720, color_scheme="dark", device_scale_factor=1.5) as page,
    ):
        folder = shutil.copytree(ROOT / "behaviours/bomberman", Path(scratch, "bots"))
        with studio_address(folder / "champion.yaml") as address:
            page.goto(address)
            page.get_by_role("tab", name="Names").click()
            page.locator('[data-path="machine/states/hunt"]').click()
            page.mouse.move(0, 0)
            page.wait_for_timeout(2000)
            page.screenshot(path=ROOT / "docs/images/studio.png")
