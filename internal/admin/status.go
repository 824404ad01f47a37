package admin

import (
	"math"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// listing is the flag that every listing takes.
type listing struct {
	JSON bool `name:"json" help:"Print JSON."`
}

type statusCommand struct{ listing }

func (statusCommand) Help() string { return "Example: mud admin status --json" }

type status struct {
	Version   string          `json:"version"`
	Uptime    int             `json:"uptime_seconds"`
	Players   int             `json:"players"`
	Zones     int             `json:"zones"`
	Catacombs []wire.ZoneInfo `json:"shared_catacombs"`
}

// maxListedCatacombs keeps a busy server's status to one screen.
const maxListedCatacombs = 10

func (c *statusCommand) Run(in *invocation) error {
	survey, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Survey})
	if err != nil {
		return err
	}
	uptime := time.Since(in.Started).Round(time.Second)
	s := status{Version: in.Version, Uptime: int(uptime.Seconds()), Players: survey.Count}
	for _, zone := range survey.Zones {
		if zone.Heroes > 0 {
			s.Zones++
		}
		if zone.Spec.Kind == game.Shared {
			s.Catacombs = append(s.Catacombs, zone)
		}
	}
	if c.JSON {
		return in.printJSON(s)
	}
	in.printf("Version: %s\nUp: %s\nPlayers: %d\nZones: %d", s.Version, uptime, s.Players, s.Zones)
	for i, zone := range s.Catacombs {
		if i == maxListedCatacombs {
			in.printf("... and %d more; --json lists them all.", len(s.Catacombs)-i)
			break
		}
		in.printf("Shared catacomb: size %d, seed %d, %s, %s", zone.Spec.Size, zone.Seed,
			game.Count(zone.Heroes, "hero", "heroes"), game.Count(zone.Monsters, "monster", "monsters"))
	}
	return nil
}

type whoCommand struct{ listing }

func (whoCommand) Help() string { return "Example: mud admin who --json" }

type whoRow struct {
	Name      string    `json:"name"`
	Transport string    `json:"transport"`
	Address   string    `json:"address"`
	Key       string    `json:"key,omitempty"`
	Game      game.Spec `json:"game"`
}

func (c *whoCommand) Run(in *invocation) error {
	answer, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Who, Limit: math.MaxInt})
	if err != nil {
		return err
	}
	rows, table := []whoRow{}, [][]string{{"NAME", "VIA", "ADDRESS", "PLACE", "KEY"}}
	for _, hero := range answer.Heroes {
		rows = append(rows, whoRow{hero.Name, hero.Transport, hero.Address, hero.Key, hero.Spec})
		table = append(table, []string{hero.Name, hero.Transport, hero.Address, hero.Spec.String(), hero.Key})
	}
	switch {
	case c.JSON:
		return in.printJSON(rows)
	case len(rows) == 0:
		in.printf("Nobody is online.")
	default:
		in.printf("%s", text.Table(table))
	}
	return nil
}
