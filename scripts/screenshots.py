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
        save(demo, "Hold the Keep · round 1 of 7", "board")
        demo.type_command("/battle forecast")
        save(demo, "forecast", "forecast")
        demo.press("Next round")
        demo.press("GM")
        demo.press("Decide fight")
        demo.submit()
        demo.press("Next round")
        save(demo, "Siege of Harrowmere, round 2", "summary")


if __name__ == "__main__":
    main()
