package classic

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

// dikuAuthors is shown on entering a realm, because every licence in the Diku family requires that.
const dikuAuthors = "DikuMUD, by Hans Henrik Stærfeldt, Katja Nyboe, Tom Madsen, Michael Seifert and Sebastian Hammer"

var lineages = [...]string{
	diku.Circle: "CircleMUD, by Jeremy Elson, which is based on " + dikuAuthors,
	diku.TBA:    "tbaMUD, which is based on CircleMUD, by Jeremy Elson, and on " + dikuAuthors,
	diku.Merc:   "Merc, by Furey, Hatchet and Kahn, which is based on " + dikuAuthors,
	diku.ROM:    "ROM, by Russ Taylor, which is based on Merc, by Furey, Hatchet and Kahn, and on " + dikuAuthors,
}

var dialectLineages = [...]string{
	diku.Original: dikuAuthors,
	diku.Envy: "Envy, by Michael Quan, David Love, Guilherme Arnold and Mitchell Tse, " +
		"which is based on Merc, by Furey, Hatchet and Kahn, and on " + dikuAuthors,
}

var (
	creditsName = regexp.MustCompile(`(?i)^(credits(\.txt|\.md)?|\w+\.credits)$`)
	licenceName = regexp.MustCompile(`(?i)^(licen[sc]e(\.txt|\.md|\.doc)?|\w+\.licen[sc]e)$`)
)

// setCredits gives a realm its welcome, and the credits and licences that came with its files.
func (t *tree) setCredits(realm *content.Realm, home *folder, parts []*diku.Part, s settings) {
	var form diku.Form
	var dialect diku.Dialect
	var helps []string
	for _, part := range parts {
		dialect = max(dialect, part.Dialect)
		for i := range part.Rooms {
			form = max(form, part.Rooms[i].Form)
		}
		for i := range part.Monsters {
			form = max(form, part.Monsters[i].Form)
		}
		for _, help := range part.Helps {
			if help.IsCredit {
				helps = append(helps, help.Text)
			}
		}
	}
	server := lineages[form]
	// A world with any record of tbaMUD or ROM has outgrown the older dialect.
	if form == diku.Circle || form == diku.Merc && dialect == diku.Envy {
		server = cmp.Or(dialectLineages[dialect], server)
	}
	lineage := "This world was made for " + server + "."
	advice := " Type credits for its builders, and travel for the areas that suit your level."
	if !realm.AllowsTravel() {
		advice = " Type credits for its builders."
	}
	realm.Welcome = joinParagraphs(s.welcome, lineage+advice)
	realm.Credits = joinParagraphs(slices.Concat([]string{s.credits, lineage}, helps, t.readMatching(home, creditsName))...)
	realm.Licence = joinParagraphs(t.readMatching(home, licenceName)...)
}

// readMatching returns the contents of the files whose names match, from all the folders where servers usually keep such
// files.
func (t *tree) readMatching(home *folder, named *regexp.Regexp) (texts []string) {
	top := t.list(".")
	folders := []*folder{top, home}
	for _, route := range []string{"text", "lib/text", "doc", "licence", "license"} {
		folders = append(folders, t.subfolder(top, route), t.subfolder(home, route))
	}
	for _, f := range folders {
		for _, name := range cmp.Or(f, new(folder)).names {
			if !named.MatchString(name) {
				continue
			}
			// A match may be a folder or a word processor's file. That is not a mistake in the world, so errors are
			// ignored.
			source, _ := worldfile.Read(t.fsys, path.Join(f.path, name), name, new(worldfile.Problems))
			texts = append(texts, diku.Prose(source))
		}
	}
	return texts
}

// joinParagraphs joins texts with blank lines. It leaves out empty and repeated texts, and cuts the result to
// worldfile.MaxProse.
func joinParagraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text != "" && !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return worldfile.Truncate(strings.Join(kept, "\n\n"), worldfile.MaxProse)
}
