package realm

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/game"
)

// unwordedFiles may have English sentences. They have what only builders read, or the help that a session translates.
var unwordedFiles = []string{
	"actions/budget.go", "actions/scripts.go", "verbs/draft.go", "verbs/rules.go", "verbs/table.go",
	"verbs/habit_table.go", "verbs/staff_table.go", "view/draft.go",
}

// sentence matches text that starts with a capitalized word and goes on, or that ends a sentence of several words.
var sentence = regexp.MustCompile(`^\s*[A-Z][a-z']+:? |[a-z] [a-z]+[.!?]$`)

func TestNoSentenceForPlayersIsWrittenInGo(t *testing.T) {
	for _, folder := range []string{"actions", "town", "verbs", "view"} {
		paths, err := filepath.Glob(folder + "/*.go")
		if err != nil || paths == nil {
			t.Fatalf("%s has no files: %v", folder, err)
		}
		for _, path := range paths {
			if !strings.HasSuffix(path, "_test.go") && !slices.Contains(unwordedFiles, filepath.ToSlash(path)) {
				checkNoSentences(t, path)
			}
		}
	}
}

func checkNoSentences(t *testing.T, path string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if literal, isLiteral := node.(*ast.BasicLit); isLiteral {
			if words, _ := strconv.Unquote(literal.Value); sentence.MatchString(words) {
				t.Errorf("%s: %s needs a key", files.Position(literal.Pos()), literal.Value)
			}
		}
	}
}

func TestTipsAndButtonsSpeakOnlyOfWhatTheRulesHave(t *testing.T) {
	world, err := native.Load("testdata/faro")
	if err != nil {
		t.Fatal(err)
	}
	z := open(world.Layout, 1, 0)
	z.Step(1, game.Input{Kind: game.Enter, Hero: 1, Text: "Ann"})
	tips := z.Vocabulary().Tips
	if tips[22] != "Escribe hablar para hablar con quien esté aquí." || tips[25] != "" || tips[26] != "" {
		t.Errorf("the tips are %v", tips)
	}
	gull := z.Status(z.Hero(1)).NPCs[0]
	var labels []string
	for _, action := range gull.Actions {
		labels = append(labels, action.Label)
	}
	if gull.Summary != "" || !slices.Equal(labels, []string{"Hablar", "Mirar"}) {
		t.Errorf("the gull has the summary %q and the buttons %q", gull.Summary, labels)
	}
}

func TestASkillsHelpListsWhatItUsesUp(t *testing.T) {
	world, err := native.Load("testdata/orchard")
	if err != nil {
		t.Fatal(err)
	}
	verbs := open(world.Layout, 1, 0).Vocabulary().Verbs
	mash := verbs[slices.IndexFunc(verbs, func(v game.Verb) bool { return v.Name == "mash" })]
	if want := "A skill, for turnip (2): makes a mash."; mash.Help != want {
		t.Errorf("the help is %q, want %q", mash.Help, want)
	}
}
