package native

import (
	"fmt"
	"strings"
	"testing"
)

func TestAScriptsProblemsAreAtTheirLines(t *testing.T) {
	const door = "exits.north = { to = 'cave', locked = true }\n[room.cave]\nname = 'Cave'\nexits.south = { to = 'hall', locked = true }\n"
	for name, c := range map[string]struct {
		area  string
		loads bool
		wants []string
	}{
		"syntax":      {"script = '''\n\ndef on_enter(hero)\n  pass\n'''", false, []string{"a.toml:5: line 2 of the script: got newline"}},
		"Windows":     {"script = '''\r\nx = 1\r\ny = z\r\n'''", false, []string{"a.toml:5: line 2 of the script: there is nothing called z"}},
		"same line":   {"script = \"\"\"x = 1\ny = z\"\"\"", false, []string{"a.toml:4: line 2 of the script"}},
		"escapes":     {`script = "x = 1\ny = z"`, false, []string{"a.toml:3: line 2 of the script"}},
		"unfinished":  {"script = '''\nx = (\n\n'''", false, []string{"a.toml:4: line 1 of the script"}},
		"top level":   {"script = '''\nx = 1\nroom.echo('hi')'''", false, []string{"a.toml:5: ...room can be used only inside a handler"}},
		"member":      {"script = '''\ndef on_enter(hero):\n  hero.tel('hi')'''", false, []string{"a.toml:5: ...did you mean tell?"}},
		"arity":       {"script = 'def on_say(hero): pass'", false, []string{"a.toml:3: ...def on_say(hero, words)"}},
		"misspelt":    {"script = '''\ndef greet(): pass\ndef on_entre(hero): pass\ndef OnSay(a, b): pass'''", true, []string{"a.toml:5: ...on_entre is no handler (did you mean on_enter?)", "a.toml:6: ...did you mean on_say?"}},
		"wrong owner": {"script = 'def on_death(hero): pass'", true, []string{"no room's on_death is ever called"}},
		"kept verb":   {"script = 'def do_look(hero, words): pass'", true, []string{"do_look is never called"}},
		"unknown id":  {"items = 'pearl'\nscript = 'def on_enter(hero): hero.give(\"perl\")'\n[item.pearl]\nname = 'a pearl'", true, []string{`a.toml:4: ...no item "perl"...did you mean "pearl"`}},
		"of an item":  {"items = 'pearl'\n[item.pearl]\nname = 'a pearl'\nscript = '''\n\nz'''", false, []string{"a.toml:8: line 2 of the script"}},

		"a door that nothing opens":  {door, true, []string{"a.toml:3: ...has no key", "a.toml:6: ...has no key"}},
		"a door that a script opens": {"script = 'def on_enter(hero): room.open(\"north\")'\n" + door, true, nil},
		"rooms joined by scripts":    {"script = 'def do_jump(hero, w): hero.move(\"pit\")'\n[room.pit]\nname = 'Pit'\nexits.up = 'hall'", true, nil},
		"a key from a script":        {"script = 'def on_enter(hero): hero.give(\"key\")'\n" + strings.ReplaceAll(door, "locked", "key = 'key', locked") + "[item.key]\nname = 'a key'", true, nil},
	} {
		t.Run(name, func(t *testing.T) { files{"a.toml": hall + c.area}.reports(t, c.loads, c.wants...) })
	}
}

func TestARealmsScriptsHaveALimitTogether(t *testing.T) {
	area := hall
	for i := range 40 {
		area += fmt.Sprintf("[item.i%d]\nname = 'a thing'\nscript = 'a = [0] * 4500'\n", i)
	}
	if _, err := (files{"a.toml": area}).load(); err == nil || !strings.Contains(err.Error(), "the realm's scripts take over 8 MiB") {
		t.Errorf("loading gives %v", err)
	}
}
