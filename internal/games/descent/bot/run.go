package bot

import (
	"fmt"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/descent"
	"catacomb/internal/text"
)

// maxLines stops a run that would never end. It is several times the length of any real run.
const maxLines = 20_000

var names = []string{"Ann", "Bob", "Cy", "Di"}

// A Trial is one way of playing, to be tried on many seeds. Its heroes have every calling and relic unlocked.
type Trial struct {
	Style
	// Callings has one entry for each hero of the party.
	Callings []string

	// Watch, if set, is told of each line that is typed.
	Watch func(hero game.HeroID, line string)
}

type player struct {
	Bot
	id    game.HeroID
	order string
	// waits means that the hero's last line is waiting for the rest of the party.
	waits bool
}

// Play returns the heroes' runs on one seed. The Descent must be registered.
func (t Trial) Play(seed int64) ([]game.Run, error) {
	z, players := t.open(seed)
	var runs []game.Run
	for range maxLines {
		if len(z.Heroes) == 0 {
			return runs, nil
		}
		p, line := nextToAct(z, players)
		if p == nil {
			return nil, fmt.Errorf("seed %d: no bot will act", seed)
		}
		floor := z.InputState(z.Hero(p.id)).Progress
		verb, rest := text.CutWord(line)
		result := z.Step(0, game.Input{Kind: game.InputKind(verb), Hero: p.id, Text: rest})
		if t.Watch != nil {
			t.Watch(p.id, line)
		}
		if !result.Changed {
			return nil, fmt.Errorf("seed %d: %q on floor %d: %s", seed, line, floor, result.Events[0].Event.Text(event.Actor))
		}
		for _, ended := range result.Ended {
			runs = append(runs, ended.Run)
		}
		p.order = line
		for _, p := range players {
			p.waits = z.Hero(p.id) != nil && z.InputState(z.Hero(p.id)).Pending
		}
	}
	return nil, fmt.Errorf("seed %d: the run never ends", seed)
}

func (t Trial) open(seed int64) (z *game.Zone, players []*player) {
	z = game.New(game.ZoneConfig{Spec: game.Spec{Kind: descent.Kind}, Seed: seed})
	var unlocks []string
	for _, ware := range descent.Game.Wares {
		unlocks = append(unlocks, ware.ID)
	}
	for i, calling := range t.Callings {
		p := &player{Bot: Bot{Style: t.Style, fled: make(map[string]bool)}, id: game.HeroID(i + 1)}
		loadout := &game.CallingChoice{WantedCalling: calling, Unlocks: unlocks}
		z.Step(0, game.Input{Kind: game.Enter, Hero: p.id, Text: names[i], CallingChoice: loadout})
		if t.Relic != "" {
			z.Hero(p.id).Wear(game.Thing{Kind: t.Relic})
		}
		players = append(players, p)
	}
	return z, players
}

// nextToAct returns a player who has a line to type, or nil. It asks the last of the party first, so that the leader
// does not walk off while another hero is busy.
func nextToAct(z *game.Zone, players []*player) (*player, string) {
	var party []partyMember
	var present []*player
	for _, p := range players {
		if h := z.Hero(p.id); h != nil {
			f := partyMember{Status: z.Status(h)}
			if p.waits {
				f.order = p.order
			}
			party = append(party, f)
			present = append(present, p)
		}
	}
	for i := len(present) - 1; i >= 0; i-- {
		if p := present[i]; !p.waits {
			if line := p.decide(party[i].Status, party); line != "" {
				return p, line
			}
		}
	}
	return nil, ""
}
