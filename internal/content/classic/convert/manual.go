package convert

import (
	"path/filepath"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/worldfile"
)

// lastMortalLevels has the highest level that a player who is not on the staff reaches, on the servers of each of the rules.
var lastMortalLevels = map[string]int{rules.Diku: 30, rules.Merc: 36, rules.ROM: 51}

// makeManual returns the help pages that players may read. Of two with the same keywords, it keeps the first.
func (b *builder) makeManual(parts []*diku.Part) (manual content.Manual) {
	isTaken := make(map[string]bool)
	for _, part := range parts {
		// Circle's pages state no levels, and those for its staff are in a file of their own.
		if strings.HasPrefix(strings.ToLower(filepath.Base(part.File)), "wizhelp") {
			continue
		}
		for _, help := range part.Helps {
			page := content.NewManualPage(strings.Join(help.Keywords, ","), help.Text)
			for len(page.Heading()) > worldfile.MaxPhrase {
				page.Keywords = page.Keywords[:len(page.Keywords)-1]
			}
			// In Merc's family, a page that hides its keywords has the level -1 less the one that it needs.
			isForPlayers := max(help.Level, -1-help.Level) <= lastMortalLevels[b.base]
			isEmpty := len(page.Keywords) == 0 || page.Text == ""
			if isForPlayers && !isEmpty && !isTaken[page.Heading()] && len(manual) < content.MaxManualPages {
				isTaken[page.Heading()] = true
				manual = append(manual, page)
			}
		}
	}
	return manual
}
