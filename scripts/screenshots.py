"""Plays the demo in Chromium and saves the manual's pictures: python -m scripts.screenshots"""

from pathlib import Path

from scripts.browser import open_demo

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
PHONE, TALL = 390, 4000


def save(demo, text, name):
    demo.page.mouse.move(0, 0)
    demo.page.wait_for_function("() => [...document.images].every(image => image.complete)")
    demo.message(text).screenshot(path=FOLDER / f"{name}.png")


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with open_demo("--seed", "3", width=PHONE, height=TALL) as demo:
        for number in range(1, 5):
            if number == 2:
                demo.press("GM")
                demo.press("Decide fight")
                demo.submit()
            demo.view_as("Tor")
            demo.press("Roll Docks")
            demo.view_as("GM")
            if number < 4:
                demo.press("Next round")
        save(demo, "Siege of Harrowmere, round 3", "summary")
        save(demo, "Siege of Harrowmere · round 4", "board")
        demo.type_command("/battle forecast")
        save(demo, "forecast", "forecast")


if __name__ == "__main__":
    main()
