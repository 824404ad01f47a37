package worldfile

import (
	"cmp"
	"fmt"
	"slices"

	"catacomb/internal/text"
)

// Omissions are the places where a reader passed over one sort of thing, which is no fault in the files.
type Omissions struct {
	What   string     `json:"what"` // in the plural
	Count  int        `json:"count"`
	Places []Omission `json:"places,omitempty"`
}

// An Omission is one of them.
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

// maxPlaces is how many of one sort are kept. The rest are only counted.
const maxPlaces = 100_000

// PassedOver is all of a world's, by What.
type PassedOver map[string]*Omissions

// Add notes some of one sort.
func (p PassedOver) Add(what string, count int, places ...Omission) {
	if p[what] == nil {
		p[what] = &Omissions{What: what}
	}
	o := p[what]
	o.Count = o.Count + count
	o.Places = append(o.Places, places[:min(len(places), maxPlaces-len(o.Places))]...)
}

// Sorted returns the commonest first.
func (p PassedOver) Sorted() (all []Omissions) {
	for _, o := range p {
		all = append(all, *o)
	}
	slices.SortFunc(all, func(a, b Omissions) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.What, b.What)) })
	return all
}
