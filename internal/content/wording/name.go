package wording

import "strings"

// A Gender is the grammatical gender of a name. The zero value means that it follows from the name's article.
type Gender string

// These are the genders. They is the neutral gender of a person, and It is that of a thing.
const (
	He   Gender = "he"
	She  Gender = "she"
	They Gender = "they"
	It   Gender = "it"
)

// Genders lists every gender.
var Genders = []Gender{They, She, He, It}

// A Name is the name of a hero, a monster or an item, with what a phrase needs in order to agree with it.
type Name struct {
	// Text includes any article, as in "a rat".
	Text   string
	Gender Gender
	Plural bool
	// IsPlayers marks a hero's name, which is shown exactly as its player wrote it.
	IsPlayers bool
}

// HeroName returns the name of a hero. Unless its player has chosen a gender, it is neutral.
func HeroName(name string, gender Gender) Name {
	if gender == "" {
		gender = They
	}
	return Name{Text: name, Gender: gender, IsPlayers: true}
}

// An Article is a word that can start a name.
type Article struct {
	// Definite is the matching definite article, such as "the".
	Definite string `json:"definite" toml:"definite"`
	Gender   Gender `json:"gender,omitempty" toml:"gender"`
	Plural   bool   `json:"plural,omitempty" toml:"plural"`
}

func (c *Catalog) cutArticle(name string) (article Article, rest string, found bool) {
	word, rest, _ := strings.Cut(name, " ")
	article, found = c.orEnglish().articles[word]
	if !found || rest == "" {
		return Article{}, name, false
	}
	return article, rest, true
}

// Bare turns "a rat" into "rat".
func (c *Catalog) Bare(name string) string {
	_, rest, _ := c.cutArticle(name)
	return rest
}

// The turns "a rat" into "the rat", and leaves a proper name alone.
func (c *Catalog) The(name string) string {
	article, rest, found := c.cutArticle(name)
	switch {
	case !found:
		return name
	case strings.HasSuffix(article.Definite, "'"):
		return article.Definite + rest
	}
	return article.Definite + " " + rest
}

// IsArticle reports whether a folded word is an article.
func (c *Catalog) IsArticle(word string) bool {
	_, found := c.orEnglish().articles[word]
	return found
}

// agreement returns a name's gender and number, taking from its article whatever the name itself does not say.
func (c *Catalog) agreement(name Name) (gender Gender, isPlural bool) {
	if name.IsPlayers {
		return name.Gender, false
	}
	article, _, _ := c.cutArticle(name.Text)
	gender = It
	if name.Gender != "" {
		gender = name.Gender
	} else if article.Gender != "" {
		gender = article.Gender
	}
	return gender, name.Plural || article.Plural
}
