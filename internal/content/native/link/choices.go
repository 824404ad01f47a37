package link

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// playingCommands are the basic commands that act only in the realm, and so are the only ones that a choice can run.
var playingCommands = []string{"go", "look", "recall"}

func (l linker) choices(written []format.Button, owner decode.Position) (choices []content.Choice) {
	for _, button := range written {
		at := l.at(cmp.Or(button.Line(), owner.Line))
		choice := content.Choice{Command: string(button.Do), Label: string(button.Label), If: string(button.If)}
		word, _ := text.CutWord(text.Fold(choice.Command))
		word = cmp.Or(l.Rules.Words.Command(word), word)
		switch {
		case strings.Contains(choice.Command, ";"):
			at.Fail("the choice "+worldfile.Quote(choice.Command)+" is more than one command", "remove the semicolon")
		case content.IsBasicCommand(word) && !slices.Contains(playingCommands, word):
			at.Fail("a choice cannot run "+worldfile.Quote(word)+" for a player", "use a verb of the realm, or of a script")
		}
		if choice.If != "" {
			rules.CheckFormula(l.Rules, decode.Text{Position: at, Source: choice.If, Key: "if"})
		}
		choices = append(choices, choice)
	}
	return choices
}
