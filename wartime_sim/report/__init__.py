"""A battle made into something to show: figures, a web page or an animation."""
