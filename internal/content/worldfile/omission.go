package worldfile

import (
	"cmp"
	"fmt"
	"slices"

	"catacomb/internal/text"
)

// Omissions records the places where a reader skipped one kind of thing that the server does not support. They are not
// mistakes in the files.
type Omissions struct {
	// What names the kind of thing, in the plural.
	What   string     `json:"what"`
	Count  int        `json:"count"`
	Places []Omission `json:"places,omitempty"`
}

// An Omission is one place where a reader skipped something.
type Omission struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Detail string `json:"detail,omitempty"`
}

func (o Omission) String() string {
	if o.Detail == "" {
		return text.Clean(fmt.Sprintf("%s:%d", o.File, o.Line))
	}
	return text.Clean(fmt.Sprintf("%s:%d: %s", o.File, o.Line, o.Detail))
}

// maxPlaces is how many places are kept for one kind of omission. Any more are only counted.
const maxPlaces = 100_000

// OmissionsByKind holds all the omissions of a world, keyed by their What.
type OmissionsByKind map[string]*Omissions

// Add records omissions of one kind.
func (p OmissionsByKind) Add(what string, count int, places ...Omission) {
	if p[what] == nil {
		p[what] = &Omissions{What: what}
	}
	o := p[what]
	o.Count += count
	o.Places = append(o.Places, places[:min(len(places), maxPlaces-len(o.Places))]...)
}

// Sorted returns the omissions with the most frequent kind first.
func (p OmissionsByKind) Sorted() (all []Omissions) {
	for _, o := range p {
		all = append(all, *o)
	}
	slices.SortFunc(all, func(a, b Omissions) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.What, b.What)) })
	return all
}
