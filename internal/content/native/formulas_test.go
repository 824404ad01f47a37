package native

import "testing"

func TestMisplacedFormulasAndUnknownRulesAreReported(t *testing.T) {
	const start = "start = 'a/hall'\n"
	const quest = hall + "monsters = 'cook'\n[monster.cook]\nname = 'a cook'\n[quest.q]\ngiver = 'cook'\n[[quest.q.stage]]\n"
	const talk = quest + "talk = 'cook'\n"
	script := func(call string) string { return hall + "script = 'def on_enter(hero): hero." + call + "'" }
	for name, c := range map[string]struct {
		realm, area string
		loads       bool
		wants       []string
	}{
		"value":        {"", script(`change("breth", 1)`), true, []string{`a.toml:3: ...no value "breth"...did you mean "breath"`}},
		"effect":       {"", script(`add_effect("soggy")`), true, []string{`no effect "soggy"...add it to the realm's rules`}},
		"skill":        {"", script(`knows("guarb")`), true, []string{`no skill "guarb"...did you mean "guard"`}},
		"known values": {"", script(`change("health", hero.value("breath"))`), true, nil},
		"a skill's script": {
			"[skill.dig]\nfor = 'everyone'\nscript = 'def on_skill(user, target, words): user.teach(\"dig\", user.value(\"mud\"))'",
			hall, true, []string{`realm.toml:4: ...no value "mud"`},
		},
		"name":           {"", "[room.hall]\nname = '{if night}Dark {end}Hall'", true, []string{`a.toml:2: ..."name" cannot have formulas`}},
		"help":           {"help.farming = 'It is day {show day}.'", hall, true, []string{`realm.toml:2: ..."help" cannot have formulas`}},
		"phrase":         {"wording.welcome = '{if night}Hush.{end}'", hall, false, []string{"phrases take placeholders, not formulas"}},
		"computed ids":   {"", quest + "fetch = 'pie'\n[item.pie]\nname = 'a pie'", true, []string{"ids that a script computes are not seen", "never placed"}},
		"needs":          {"", talk + "needs = 'levl > 1'", false, []string{"a.toml:8: ...needs: ...levl"}},
		"needs an item":  {"", talk + `needs = 'has("a/pie")'`, true, []string{`has asks about the item "a/pie"`}},
		"faulty refusal": {"", talk + "needs = 'night'\nrefusal = '{if night}No.'", false, []string{"a.toml:8: ...refusal: "}},
		"pays":           {"", hall + "monsters = 'b'\n[monster.b]\nname = 'b'\nbuys = true\npays = '80 if wintr else 50'", false, []string{"pays: ...wintr"}},
		"pays nothing":   {"", hall + "monsters = 'b'\n[monster.b]\nname = 'b'\nbuys = true\npays = 0", false, []string{"a.toml:7: ...1 to 10000"}},
		"only a refusal": {"", talk + "refusal = 'No.'", true, []string{"refusal is never told"}},
	} {
		t.Run(name, func(t *testing.T) {
			files{"realm.toml": start + c.realm, "a.toml": c.area}.reports(t, c.loads, c.wants...)
		})
	}
}
