package game

// A Standing is what a hero's session must know to read and time their commands.
type Standing struct {
	Spec     Spec     `json:"spec"`
	Busy     bool     `json:"busy,omitempty"`   // a move would be deferred
	Auto     bool     `json:"auto,omitempty"`   // a Stop would change something
	Turns    bool     `json:"turns,omitempty"`  // in a fight that waits for orders
	Closed   bool     `json:"closed,omitempty"` // to newcomers, invited or not
	Fighting bool     `json:"fighting,omitempty"`
	Owner    bool     `json:"owner,omitempty"`
	Gold     int      `json:"gold,omitempty"`
	Verbs    []string `json:"verbs,omitempty"` // sorted, secret ones too; shared and read-only
}

// Standing reports on one hero, if they are in the zone.
func (z *Zone) Standing(id HeroID) (Standing, bool) {
	h := z.byID[id]
	if h == nil {
		return Standing{}, false
	}
	standing := Standing{
		Spec: z.Spec, Busy: z.busy(h), Auto: h.Auto || h.Ready, Turns: z.inBattle(h), Owner: z.Owner == id,
		Fighting: z.fighting(h), Closed: z.closed() != "", Gold: h.Gold, Verbs: z.layout.Room(h.Room).verbs,
	}
	if z.Spec.Mode == Standard {
		standing.Verbs = targetVerbs
	}
	return standing, true
}
