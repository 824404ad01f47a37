package game

// A Standing is what a hero's session must know to read and time their commands.
type Standing struct {
	Spec  Spec     `json:"spec"`
	Busy  bool     `json:"busy,omitempty"` // a move would be deferred
	Owner bool     `json:"owner,omitempty"`
	Gold  int      `json:"gold,omitempty"`
	Verbs []string `json:"verbs,omitempty"` // sorted, secret ones too; shared and read-only
}

// Standing reports on one hero, if they are in the zone.
func (z *Zone) Standing(id HeroID) (Standing, bool) {
	h := z.byID[id]
	if h == nil {
		return Standing{}, false
	}
	return Standing{
		Spec: z.Spec, Busy: z.busy(h), Owner: z.Owner == id,
		Gold: h.Gold, Verbs: z.layout.Room(h.Room).verbs,
	}, true
}
