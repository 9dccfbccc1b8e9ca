"""Wartime Sim: an unofficial table for the WARTIME miniatures game."""
