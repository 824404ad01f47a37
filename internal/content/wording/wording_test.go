package wording

import (
	"encoding/json"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/event"
)

func TestTemplates(t *testing.T) {
	spanish := New("es", nil)
	for _, c := range []struct {
		catalog        *Catalog
		template, want string
		args           []any
	}{
		{nil, "{Item.the} {item|plural=fall|falls}.", "The bracers fall.", []any{"item", Name{Text: "some bracers", Plural: true}}},
		{nil, "{Who} wields {item.bare}.", "ann wields axe.", []any{"who", HeroName("ann", ""), "item", "an axe"}},
		{nil, "{who|she=her|he=his|they=their|its}", "their", []any{"who", HeroName("Ann", "")}},
		{nil, "{n.money}, {m.money}", "1 coin, 0 coins", []any{"n", 1, "m", 0}},
		{nil, "{n|0=none|one=one|{n} of them}", "7 of them", []any{"n", 7}},
		{nil, "{{a} {ok|yes=on|off} {x}", "{a} off {y}", []any{"ok", false, "x", "{y}"}},
		{spanish, "Hablas a {who.the} de {item.the}.", "Hablas al guardia de la llave.", []any{"who", "un guardia", "item", "una llave"}},
		{spanish, "cerrad{item|she plural=as|plural=os|she=a|o}", "cerradas", []any{"item", "unas puertas"}},
		{spanish, "Vas al {way.word}. {/West}.", "Vas al norte. Oeste.", []any{"way", "north"}},
	} {
		if got := c.catalog.Fill(c.template, c.args...); got != c.want {
			t.Errorf("%s gives %q, not %q", c.template, got, c.want)
		}
	}
}

func TestFaultyPhrasesAreExplained(t *testing.T) {
	for template, want := range map[string]string{
		"{n":                        "no } after it",
		"{n|one=a":                  "no } after it",
		"{n.plural}":                "is no placeholder",
		"{count}":                   "takes only {n}",
		strings.Repeat("{n}", 100):  "over 64 placeholders",
		strings.Repeat("{n|", 1000): "over 4 deep",
	} {
		if err := CheckPhrase("money", Forms{Others: template}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v", template, err)
		}
	}
}

func TestPhrasesThatIncludeEachOtherStillEnd(t *testing.T) {
	c := New(English, &Source{Phrases: map[string]Forms{"and": {Others: "a{@or}"}, "or": {Others: "o{@and}"}}})
	if got := c.Text("and"); got != "aoa" {
		t.Errorf("got %q", got)
	}
}

func TestACatalogCrossesBetweenNodes(t *testing.T) {
	sent := New("es", &Source{Phrases: map[string]Forms{"deed_wave": {Actor: "Saludas.", Others: "{Who} saluda."}}})
	data, err := json.Marshal(sent)
	var received *Catalog
	if err == nil {
		err = json.Unmarshal(data, &received)
	}
	if err != nil {
		t.Fatal(err)
	}
	got := received.For(event.Bystander, "deed_wave", "who", "el guardia") + received.Text("deed_wave") + received.Command("oeste")
	if got != "El guardia saluda.Saludas.west" {
		t.Errorf("got %q", got)
	}
}

func TestEachBuiltInLanguageIsCompleteAndSound(t *testing.T) {
	for _, code := range Languages() {
		source := BuiltIn(code)
		if missing := source.Missing(); missing != nil {
			t.Errorf("%s lacks %v", code, missing)
		}
		for key, forms := range source.Phrases {
			if err := CheckPhrase(key, forms); err != nil {
				t.Errorf("%s: %s: %v", code, key, err)
			}
			if _, isKnown := BuiltIn(English).Phrases[key]; !isKnown {
				t.Errorf("%s has the key %s, which English lacks", code, key)
			}
		}
		meanings := make(map[string]string)
		for name, words := range source.Commands {
			for _, word := range words {
				if other := meanings[word]; other != "" {
					t.Errorf("in %s, %s means both %s and %s", code, word, name, other)
				}
				meanings[word] = name
			}
		}
	}
}

// TestEveryCallPassesThePlaceholdersOfItsPhrase finds each call in the module that has a known key as a literal argument, followed by
// literal names and their values. A call to Text or For whose key is unknown is an error too.
func TestEveryCallPassesThePlaceholdersOfItsPhrase(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := goparser.ParseFile(files, path, nil, goparser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, isCall := node.(*ast.CallExpr); isCall {
				if problem := checkCall(call); problem != "" {
					t.Errorf("%s: %s", files.Position(call.Pos()), problem)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkCall(call *ast.CallExpr) (problem string) {
	var literals []string
	for _, arg := range call.Args {
		value := ""
		if literal, isLiteral := arg.(*ast.BasicLit); isLiteral {
			value, _ = strconv.Unquote(literal.Value)
		}
		literals = append(literals, value)
	}
	at := slices.IndexFunc(literals, func(value string) bool { return value != "" })
	if at < 0 || call.Ellipsis.IsValid() {
		return ""
	}
	key := literals[at]
	method, _ := call.Fun.(*ast.SelectorExpr)
	rendersPhrase := method != nil && (method.Sel.Name == "Text" && at == 0 || method.Sel.Name == "For" && at == 1)
	english := New(English, nil).phrases[key]
	switch {
	case english == nil && rendersPhrase:
		return "there is no phrase " + key
	case english == nil, !rendersPhrase && (at == len(literals)-1 || literals[at+1] == "" || !strings.Contains(key, "_")):
		return ""
	}
	for _, name := range english.placeholders() {
		if !slices.Contains(literals[at+1:], name) {
			return "the phrase " + key + " needs {" + name + "}"
		}
	}
	return ""
}
