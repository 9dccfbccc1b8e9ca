"""The window: screens, camera, input and widgets."""
