from tools.missing_translations import faults


def test_everything_is_in_spanish_once_and_fits_its_template():
    assert faults() == []


def test_each_sort_of_fault_is_found(tmp_path):
    (tmp_path / "game.py").write_text(
        'tr("Outer {a}", a=tr("Inner"))\n'
        'trn("{n} die", "{n} dice", len(dice))\n'
        'trn("{n} cat", "{n} cats", 2)\n'
        'raise Refused(rule_of(a, b), "Too " "far", why=phrase("Blank"))\n',
        encoding="utf-8",
    )
    (tmp_path / "a.po").write_text(
        'msgid "Outer {a}"\nmsgstr "Fuera {b}"\n\nmsgid "Gone"\nmsgstr "Ido"\n\n'
        'msgid "Inner"\nmsgstr "Dentro"\n\nmsgid "Inner"\nmsgstr "Interior"\n\n'
        'msgid "Blank"\nmsgstr ""\n\n'
        'msgid "{n} cat"\nmsgid_plural "{n} cats"\nmsgstr[0] "un gato"\nmsgstr[1] "{n} gatos"\n',
        encoding="utf-8",
    )
    where = f"#: {tmp_path.name}/game.py\n"
    assert faults(tmp_path, tmp_path) == [
        '# a.po: placeholders differ: "Outer {a}"',
        '# a.po: stale: "Gone"',
        '# a.po: disagrees with a.po: "Inner" is "Interior" here and "Dentro" there',
        where + 'msgid "{n} die"\nmsgid_plural "{n} dice"\nmsgstr[0] ""\nmsgstr[1] ""\n',
        where + 'msgid "Too far"\nmsgstr ""\n',
        where + 'msgid "Blank"\nmsgstr ""\n',
    ]
