import pygame
import pytest


@pytest.fixture(autouse=True)
def unseen_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.display.init()
    pygame.display.set_mode((1280, 720))
    pygame.event.clear()
    yield
    pygame.display.quit()
