package game

func (z *Zone) look(h *Hero) {
	if z.Spec.Kind == Adventure {
		z.describe(h, true)
	}
	z.turn(h)
}

// turn shows a hero what is around them, then the question.
func (z *Zone) turn(h *Hero) {
	if z.Spec.Kind == Camp {
		z.show(h, Campfire{})
	}
	if company := z.company(h); len(company.Heroes) > 0 {
		z.show(h, company)
	}
	z.hearFights(h)
	switch {
	case z.Spec.Kind.IsCatacomb():
		z.showTurn(h)
	case z.Spec.Kind == Adventure:
		z.showSurroundings(h)
	case z.Arena != nil:
		z.showArena(h)
	}
	if foe := z.frontMonster(h.Room); foe != nil && z.Arena == nil {
		z.show(h, z.versus(h, foe))
	}
	z.ask(h)
}

// ask puts the turn's question, unless the hero is in no position to answer.
func (z *Zone) ask(h *Hero) {
	switch {
	case z.busy(h):
	case z.Spec.Kind.IsCatacomb():
		z.show(h, Question{Prompt: "Which way do you want to go (north, south, east, west)?"})
	case z.Spec.Kind == Adventure:
		z.show(h, Question{Prompt: "Which direction do you want to go? (N, S, E, W)"})
	case z.Arena != nil:
		z.show(h, Question{Prompt: z.arenaQuestion(h)})
	default:
		z.show(h, Question{Prompt: "What next (again, play, who, help)?"})
	}
}

// hearFights tells a hero of the fights already going on next door.
func (z *Zone) hearFights(h *Hero) {
	for _, fight := range z.Fights {
		if way := z.layout.Room(h.Room).wayTo(fight.Room); way != nil && fight.Room != h.Room {
			z.showAs(h, Bystander, Heard{Heroes: names(z.heroesIn(fight.Room)), Direction: way.name})
		}
	}
}

func names(heroes []*Hero) []string {
	all := make([]string, len(heroes))
	for i, h := range heroes {
		all[i] = h.Name
	}
	return all
}
