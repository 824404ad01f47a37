package admin

import (
	"maps"
	"math"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// listing is the flag that every listing takes.
type listing struct {
	JSON bool `name:"json" help:"Print JSON."`
}

// A reader is a command that changes nothing, and so is not audited.
type reader interface{ onlyReads() }

func (listing) onlyReads() {}

// print shows rows as JSON, or else a table with a heading, or what to say if that is all it has.
func (l listing) print(in *invocation, rows any, table [][]string, none string) error {
	switch {
	case l.JSON:
		return in.printJSON(rows)
	case len(table) == 1:
		in.printf("%s", none)
	default:
		in.printf("%s", text.Table(table))
	}
	return nil
}

type statusCommand struct{ listing }

func (statusCommand) Help() string { return "Example: mud admin status --json" }

type status struct {
	Version   string           `json:"version"`
	Uptime    int              `json:"uptime_seconds"`
	Players   int              `json:"players"`
	Zones     int              `json:"zones"`
	Storage   string           `json:"storage"` // "ok", or "failing: " and the cause
	Catacombs []wire.ZoneInfo  `json:"shared_catacombs"`
	Nodes     []wire.NodeInfo  `json:"world_nodes,omitempty"`
	Due       map[string]int64 `json:"due_ms,omitempty"` // when a reseed or shutdown is
}

// maxListedCatacombs keeps a busy server's status to one screen.
const maxListedCatacombs = 10

func (c *statusCommand) Run(in *invocation) error {
	survey, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Survey})
	if err != nil {
		return err
	}
	uptime := time.Since(in.Started).Round(time.Second)
	s := status{Version: in.Version, Uptime: int(uptime.Seconds()), Players: survey.Count,
		Zones: survey.Running, Catacombs: survey.Catacombs, Nodes: survey.Nodes, Storage: "ok"}
	if survey.Trouble != "" {
		s.Storage = "failing: " + survey.Trouble
	}
	due, _ := in.Store.Rulings(in.ctx, store.Due) // Storage tells of a failing database
	s.Due = make(map[string]int64)
	for _, what := range []countdown{reseeding, in.stopping()} {
		if i := slices.IndexFunc(due, func(order store.Ruling) bool { return order.Subject == what.key }); i >= 0 {
			s.Due[what.command] = due[i].Until
		}
	}
	if c.JSON {
		return in.printJSON(s)
	}
	in.printf("Version: %s\nUp: %s\nPlayers: %d\nZones: %d\nStorage: %s", s.Version, uptime, s.Players, s.Zones, s.Storage)
	for _, command := range slices.Sorted(maps.Keys(s.Due)) {
		in.printf("Pending: a %s in %s; %[1]s --cancel calls it off.", command, records.Span(s.Due[command]-time.Now().UnixMilli()))
	}
	for _, node := range s.Nodes {
		in.printf("World node %d: %s, %s", node.ID, text.Count(node.Players, "player", "players"), text.Count(node.Zones, "zone", "zones"))
	}
	for i, zone := range s.Catacombs {
		if i == maxListedCatacombs {
			in.printf("... and %d more; --json lists them all.", len(s.Catacombs)-i)
			break
		}
		in.printf("Shared catacomb: size %d, seed %d, %s, %s", zone.Spec.Size, zone.Seed,
			text.Count(zone.Heroes, "hero", "heroes"), text.Count(zone.Monsters, "monster", "monsters"))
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
	rows := []whoRow{}
	table := [][]string{{"NAME", "VIA", "ADDRESS", "PLACE", "KEY"}}
	for _, hero := range answer.Heroes {
		rows = append(rows, whoRow{hero.Name, hero.Transport, hero.Address, hero.Key, hero.Spec})
		table = append(table, []string{hero.Name, hero.Transport, hero.Address, hero.Spec.String(), hero.Key})
	}
	return c.print(in, rows, table, "Nobody is online.")
}
