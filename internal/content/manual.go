package content

import (
	"slices"
	"strings"

	"catacomb/internal/text"
)

// A Manual is a world's own pages of help. There may be thousands, so a session looks them up in the layout, and no list shows them.
type Manual []ManualPage

// A ManualPage is found by any of its keywords, which are folded. A keyword may have several words.
type ManualPage struct {
	Keywords []string
	Text     string
}

// MaxManualPages is the most pages that a manual has.
const MaxManualPages = 10_000

// NewManualPage returns the page with a heading, which is its keywords with commas between them.
func NewManualPage(heading, words string) ManualPage {
	page := ManualPage{Text: words}
	for keyword := range strings.SplitSeq(heading, ",") {
		keyword = foldKeyword(keyword)
		if keyword != "" && !slices.Contains(page.Keywords, keyword) {
			page.Keywords = append(page.Keywords, keyword)
		}
	}
	return page
}

// foldKeyword treats a hyphen as a space, since tbaMUD writes MAGIC-MISSILE where ROM writes 'MAGIC MISSILE'.
func foldKeyword(keyword string) string {
	isSeparator := func(r rune) bool { return r == '-' || r == '\'' || r == '"' || text.IsSpace(r) }
	return strings.Join(strings.FieldsFunc(text.Fold(keyword), isSeparator), " ")
}

// Heading returns the page's keywords, as NewManualPage reads them.
func (p *ManualPage) Heading() string { return strings.Join(p.Keywords, ", ") }

// Find returns the first page that has a subject as a keyword, or else the first with a keyword that starts with it, or nil.
func (m Manual) Find(subject string) (page *ManualPage, isExact bool) {
	subject = foldKeyword(subject)
	for i := range m {
		for _, keyword := range m[i].Keywords {
			switch {
			case keyword == subject:
				return &m[i], true
			case page == nil && subject != "" && strings.HasPrefix(keyword, subject):
				page = &m[i]
			}
		}
	}
	return page, false
}
