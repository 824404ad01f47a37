package native

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
)

func page(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "building", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r", "")
}

// The first line of each example says where it goes, and a reader checks after each section.
func TestTheGuideHasNoWarningAtAnyStep(t *testing.T) {
	example := regexp.MustCompile("(?s)```toml\n# ([a-z]+\\.toml)(?:, at the end|, under (\\S+))?\n(.*?)```")
	guide, written := page(t, "realms.md"), files{}
	equal(t, "examples that say where they go", len(example.FindAllString(guide, -1)), strings.Count(guide, "```toml"))
	var layout *content.Layout
	for _, section := range strings.Split(guide, "\n## ")[1:] {
		for _, found := range example.FindAllStringSubmatch(section, -1) {
			if name, header, text := found[1], found[2], found[3]; header == "" {
				written[name] += text
			} else {
				written[name] = strings.Replace(written[name], header+"\n", header+"\n"+text, 1)
			}
		}
		layout = written.clean(t)
	}
	equal(t, "quests", len(layout.Realm.Quests), 1)
}

func TestTheReferenceHasEveryKey(t *testing.T) {
	reference := strings.ReplaceAll(page(t, "realm-files.md"), " (required)", "")
	for _, word := range slices.Concat(rules.Traits(rules.Default()), rules.Uses(rules.Default())[:len(rules.DefaultAsWritten().Actions)],
		rules.Slots(rules.Default()), rules.Moves(rules.Default())) {
		if !strings.Contains(reference, "`"+word+"`") {
			t.Errorf("%s is missing", word)
		}
	}
	ofRules := ruleRecords()
	for of, s := range format.Shapes {
		for _, key := range s.Keys {
			isRule := slices.Contains(ofRules, of) || of == RealmKind.Type() && format.Shapes[ofRules[0]].ByKey[key] != nil
			if !isRule && !strings.Contains(reference, "\n| `"+key+"` |") {
				t.Errorf("%s of %s is missing", key, of.Name())
			}
		}
	}
}

func TestTheRulesReferenceHasEveryKeyAndName(t *testing.T) {
	reference := strings.NewReplacer(" (required)", "", "`", "").Replace(page(t, "rules-reference.md"))
	for _, record := range ruleRecords() {
		for _, f := range format.Shapes[record].Fields {
			row := regexp.MustCompile(`(?m)^\| ` + f.Key + ` \| [^|]+ \| ` + regexp.QuoteMeta(f.Doc))
			if !row.MatchString(reference) {
				t.Errorf("%s of %s is missing, or does not start: %s", f.Key, record.Name(), f.Doc)
			}
		}
	}
	_, names, _ := strings.Cut(page(t, "rules-reference.md"), "\n## Formulas\n")
	for _, name := range rules.BuiltInNames() {
		if !regexp.MustCompile("`" + name + `\b`).MatchString(names) {
			t.Errorf("the name %s is missing", name)
		}
	}
}
