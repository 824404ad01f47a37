package native

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// A mistake is what follows hall in a.toml, and the problems that it makes, one to a line.
type mistake struct{ text, want string }

func checkMistakes(t *testing.T, loads bool, mistakes map[string]mistake) {
	for name, m := range mistakes {
		t.Run(name, func(t *testing.T) {
			files{"a.toml": hall + m.text}.reports(t, loads, strings.FieldsFunc(m.want, func(r rune) bool { return r == '\n' })...)
		})
	}
}

const (
	yard  = "\n[room.yard]\nname = 'Yard'\n"
	rat   = "\n[monster.rat]\nname = 'a rat'\n"
	key   = "\n[item.key]\nname = 'a key'\n"
	box   = "\n[item.box]\nname = 'a box'\nholds = 100\n"
	quest = "\n[quest.q]\ngiver = 'rat'\n[[quest.q.stage]]\n"
	// gate is on line 3, and leaves room.yard open for more keys.
	gate = "exits.n = { to = 'yard', key = 'key', locked = true }"
	back = yard + "exits.s = { to = 'hall', key = 'key', locked = true }\n"
)

func TestSyntaxErrors(t *testing.T) {
	checkMistakes(t, false, map[string]mistake{
		"curly quotes":     {"description = “Big”", "a.toml:3: a curly quote"},
		"curly at the end": {"description = \"Big”\n", "a.toml:3: a curly quote"},
		"no-break space":   {"dark\u00a0= true", "a.toml:3: there is a no-break"},
		"no-break indent":  {"\u00a0dark = true", "a.toml:3: there is a no-break"},
		"open quote":       {"description = \"Big\ndark = true", "a.toml:3: a quote is never closed"},
		"open paragraph":   {"\n# note\ndescription = \"\"\"Big\n\ndark = true\n", "a.toml:5: a quote is never closed"},
		"open list":        {"items = ['a',\n", "a.toml:3: "},
		"no comma":         {"items = [\n'a'\n'b']", "a.toml:5: ...from line 3"},
		"no quotes":        {"description = Big", `a.toml:3: "description = Big" is not TOML`},
		"backslash":        {`description = "C:\games"`, `a.toml:3: ...as \\`},
		"conflict":         {"<<<<<<< HEAD", "a.toml:3: ...merge conflict"},
		"fence":            {"```toml", "a.toml:3: a backtick"},
		"accent":           {"[room.café]", "a.toml:3: ...between quotes"},
		"control":          {"\x1a", "a.toml:3: there is a control character"},
		"two, and more":    {"dark = yes\n[room.b]\nname = B\n[room.c]\nname = 4", "a.toml:3: \na.toml:5: \na.toml:7: ...must be text"},
		"repeated key":     {"NAME = 'Hall'", `a.toml:3: "name" is already on line 2`},
		"repeated room":    {hall, `a.toml:3: "hall" is already on line 1`},
	})
}

func TestErrors(t *testing.T) {
	checkMistakes(t, false, map[string]mistake{
		"unknown room":    {"exits.n = 'yrad'" + yard + "exits.s = 'hall'", `a.toml:3: there is no room "yrad"; did you mean "yard"?`},
		"unknown area":    {"exits.n = 'town/x'", `a.toml:3: there is no room "town/x"; the part before /`},
		"line in a list":  {"items = [\n'key',\n'sword',\n]" + key, `a.toml:5: there is no item "sword"; add [item.sword]`},
		"wrong kind":      {"items = ['rat']\nmonsters = ['rat']" + rat, "a.toml:3: ...among the monsters"},
		"misspelt name":   {"[item.key]\nnamr = 'x'", "a.toml:3: \"key\" needs the key \"name\"\nnever placed\na.toml:4: warning: unknown key...did you mean \"name\"?"},
		"quoted truth":    {"safe = 'true'", "a.toml:3: ...true or false"},
		"quoted price":    {"monsters = 'rat'" + rat + "sells = 'key'" + key + "price = '4'", "a.toml:9: ...with no quotes"},
		"fraction":        {"number = 1.5", "a.toml:3: ...a whole number"},
		"huge number":     {"number = 99999999999999999999", "a.toml:3: ...from 1 to 999999"},
		"same number":     {"number = 1\nexits.n = 'yard'" + yard + "number = 1\nexits.s = 'hall'", "a.toml:5: the number 1"},
		"same exit":       {"exits.n = 'hall'\nexits.north = 'hall'", "a.toml:4: ...already on line 3"},
		"exit of words":   {"exits.'go on' = 'hall'", "a.toml:3: ...not a single word"},
		"forced":          {"exits.forced = 'hall'", "a.toml:3: an exit cannot"},
		"exits as a list": {"exits = ['hall']", "a.toml:3: ...must be a table"},
		"open and locked": {"exits.n = { to = 'hall', closed = false, locked = true }", "both open and locked"},
		"backwards":       {"monsters = 'rat'" + rat + "damage = [5, 2]", "a.toml:6: ...write [2, 5]"},
		"move":            {"monsters = 'rat'" + rat + "moves = ['strke']", `a.toml:6: ...did you mean "strike"?`},
		"call":            {"monsters = 'rat'" + rat + "moves = ['call']", "nobody to call"},
		"slot":            {"items = 'key'" + key + "slot = 'wepon'\ndamage = 3", `a.toml:6: ...did you mean "weapon"?`},
		"trait":           {"items = 'key'" + key + "slot = 'head'\ntraits.greed = 1", `a.toml:7: there is no trait`},
		"blunt":           {"items = 'key'" + key + "slot = 'weapon'", "no damage"},
		"no container":    {"items = { item = 'key', inside = 'key' }" + key, "a.toml:3: ...holds = 1"},
		"flag and slay":   {"monsters = 'rat'" + rat + quest + "flag = 'won'\nslay = 'rat'", "the stage has both flag and slay\nno script sets"},
		"no goal":         {"monsters = 'rat'" + rat + quest, "a.toml:9: the stage has no goal"},
		"two goals":       {"monsters = 'rat'" + rat + quest + "slay = 'rat'\ntalk = 'rat'", "both slay and talk"},
		"deliver to whom": {"monsters = 'rat'" + rat + key + quest + "deliver = 'key'", "whom to deliver"},
		"deadly start":    {"deadly = true", "realm.toml:1: the start room is deadly"},
		"all in one pass": {"items = 'kye'\nexits.norht = 'hall'" + key + yard, "did you mean \"key\"\nwarning: misspelt\nwarning: unreachable"},
	})
	files{"realm.toml": "start = 'hall'", "a.toml": hall}.reports(t, false, `realm.toml:1: ...did you mean "a/hall"?`)
	files{"realm.toml": "start = 'twon/hall'", "a.toml": hall, "town.toml": hall}.reports(t, false, `did you mean "town/hall"?`, "unreachable")
	files{"realm.toml": hall}.reports(t, false, `the realm needs the key "start"`, "move it to an area's file")
}

func TestWarnings(t *testing.T) {
	checkMistakes(t, true, map[string]mistake{
		"key":                {"descrription = 'x'", `a.toml:3: unknown key...did you mean "description"?`},
		"bare direction":     {"north = 'hall'", `did you mean "exits.north"?`},
		"direction":          {"exits.norht = 'hall'", `a.toml:3: misspelt direction...did you mean "north"?`},
		"real words":         {"exits.mouth = 'hall'\nexits.north-east = 'hall'", ""},
		"command":            {"exits.look = 'hall'", "also a command"},
		"unreachable":        {yard, "a.toml:4: unreachable room"},
		"trap":               {"exits.d = 'yard'" + yard, "a.toml:3: one-way trap"},
		"deadly, no trap":    {"exits.d = 'yard'" + yard + "deadly = true", ""},
		"one-sided door":     {"exits.n = { to = 'yard', door = 'gate' }" + yard + "exits.s = 'hall'", "a.toml:3: the two sides...a.toml:6 it is missing"},
		"unlike doors":       {"exits.n = { to = 'yard', door = 'gate' }" + yard + "exits.s = { to = 'hall', door = 'hatch' }", "a.toml:3: the two sides"},
		"no key":             {"exits.n = { to = 'hall', locked = true }", "locked and has no key"},
		"key behind door":    {gate + back + "items = 'key'" + key, "a.toml:3: ...behind its own door"},
		"key nowhere":        {gate + back + key, "a.toml:3: ...nowhere to be had\nnever placed"},
		"key in its box":     {"items = { item = 'box', inside = 'key' }" + key + box + "key = 'key'\nlocked = true", "behind its own door"},
		"key as loot":        {"monsters = 'rat'\n" + gate + back + key + rat + "loot = 'key'", ""},
		"key for sale":       {"monsters = 'rat'\n" + gate + back + key + "price = 1" + rat + "sells = 'key'", ""},
		"key as reward":      {"monsters = 'rat'\n" + gate + back + key + rat + quest + "visit = 'hall'\n[quest.q.reward]\nitems = 'key'", ""},
		"flag never set":     {"monsters = 'rat'" + rat + quest + "flag = 'won'", `cannot be finished: no script sets the flag "won"`},
		"reward too late":    {"monsters = 'rat'\n" + gate + back + key + rat + quest + "visit = 'yard'\n[quest.q.reward]\nitems = 'key'", "out of reach\ncannot be finished"},
		"no giver":           {rat + quest + "visit = 'hall'", "never placed\na.toml:7: ...cannot be started"},
		"after itself":       {"monsters = 'rat'" + rat + "[quest.q]\ngiver = 'rat'\nafter = 'q'\nstage = { talk = 'rat' }", "cannot be started: it comes after"},
		"slay a friend":      {"monsters = 'rat'" + rat + "peaceful = true" + quest + "slay = 'rat'", "a.toml:9: ...is peaceful"},
		"angry giver":        {"monsters = 'rat'" + rat + "aggressive = true" + quest + "visit = 'hall'", "attacks heroes as they start\nattacks before a hero can talk"},
		"loot of the called": {"monsters = 'rat'" + key + "[monster.imp]\nname = 'an imp'\nloot = 'key'" + rat + "moves = 'call'\ncalls = 'imp'" + quest + "fetch = 'key'", "no hero can get"},
		"slay in safety":     {"safe = true\nmonsters = 'rat'" + rat + quest + "slay = 'rat'", "no hero can fight"},
		"fetch a fixture":    {"items = 'key'\nmonsters = 'rat'" + key + "fixed = true" + rat + quest + "fetch = 'key'", "is fixed"},
		"fetch too many":     {"items = 'key'\nmonsters = 'rat'" + key + rat + quest + "fetch = 'key'\ncount = 31", "pack takes 30"},
		"endless coins":      {"monsters = ['rat', 'b']" + key + "price = 9" + rat + "sells = 'key'\n[monster.b]\nname = 'b'\nbuys = true\npays = 101", "a.toml:10: endless coins"},
		"no price":           {"monsters = 'rat'" + key + rat + "sells = 'key'", "has no price"},
		"ambush":             {"monsters = 'rat'" + rat + "aggressive = true", "attacks heroes as they start"},
		"no light":           {"dark = true", "has no light"},
		"only scripted":      {"script = 'def on_enter(hero): hero.give(\"key\")'" + key, ""},
	})
}

func TestLimits(t *testing.T) {
	nest := func(depth int, count string) string {
		return "items = " + strings.Repeat("{ item = 'box', count = "+count+", inside = ", depth) + "'key'" + strings.Repeat(" }", depth) + key + box
	}
	files{"a.toml": hall + nest(4, "1")}.clean(t)
	checkMistakes(t, false, map[string]mistake{
		"name":       {"[room.b]\nname = '" + strings.Repeat("é", worldfile.MaxPhrase+1) + "'", "a.toml:4: ...201 characters\nunreachable"},
		"value":      {"items = [" + strings.Repeat("1,\n", decode.MaxExpression) + "]", "a.toml:3: this value is over 1 MiB"},
		"line":       {"items = [" + strings.Repeat("1,", decode.MaxExpression) + "]", "a.toml:3: this value is over 1 MiB"},
		"list":       {"items = [" + strings.Repeat("'key',", format.MaxEntries+1) + "]", "201 entries"},
		"things":     {"items = ['key', { item = 'key', count = 100 }]" + key, "over 100 things"},
		"monsters":   {"monsters = ['rat', { monster = 'rat', count = 30 }]" + rat, "over 30 monsters"},
		"containers": {nest(5, "1"), "nested over 4 deep\nnever placed"},
		"copies":     {nest(4, "100"), "places over 5000000"},
		"brackets":   {"x = " + strings.Repeat("[", 99) + strings.Repeat("]", 99), "nested over 24 deep\nunknown key"},
	})
	_, err := files{"a.toml": strings.Repeat("[room.a]\n=\n", 100_000)}.load()
	if lines := strings.Count(err.Error(), "\n"); lines > 1001 {
		t.Errorf("%d problems", lines)
	}
}

func TestALargeFileKeepsItsLines(t *testing.T) {
	var text strings.Builder
	for i := 0; text.Len() < 3*decode.MaxExpression; i++ {
		fmt.Fprintf(&text, "[item.i%d]\nname = 'x'\ntext = '''\n%s'''\n", i, strings.Repeat("[room.not-a-header]\n", 500))
	}
	line := strings.Count(text.String(), "\n") + 3
	files{"a.toml": hall + text.String() + "fixed = no"}.reports(t, false, fmt.Sprintf("a.toml:%d: ", line))
}

func TestMistakesInChoices(t *testing.T) {
	checkMistakes(t, false, map[string]mistake{
		"no command":   {"choices = [{ label = 'Pull' }]", `a.toml:3: ...needs the key "do"`},
		"two commands": {"choices = 'look;quit'", "a.toml:3: ...more than one command"},
		"talk":         {"choices = 'shout hello'", `a.toml:3: a choice cannot run "shout"`},
		"formula":      {"choices = [\n'look',\n{ do = 'pull', if = 'wits > 1' },\n]", "a.toml:5: ...wits"},
	})
}
