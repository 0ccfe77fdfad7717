"""Reads a gazetteer, which is a GM's description of many places, from a list, Markdown notes or a table.

`markdown` turns the text into lines and tables, `outline` nests them, and `places` decides which of them are places.
Players come to read a place's name, terrain and links, so nothing becomes one of those by a guess.
"""
