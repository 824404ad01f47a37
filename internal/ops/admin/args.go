package admin

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/text"
)

// The types in this file are arguments and flags that several commands share. A command embeds the ones that it takes.

// heroArg names the hero that a command is about.
type heroArg struct {
	Name string `arg:"" help:"The hero's name."`
}

func (a heroArg) registeredHero(in *invocation) (store.Hero, error) {
	hero, err := in.Store.HeroNamed(in.ctx, a.Name)
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("no lasting hero is called %s; a guest becomes one by typing password", a.Name)
	}
	return hero, err
}

// reasonFlag gives a reason, which the affected player is told.
type reasonFlag struct {
	Reason string `placeholder:"TEXT" help:"Why, for the player and the audit log."`
}

func (f reasonFlag) reason() string { return text.Trim(text.Clean(f.Reason)) }

// subjectArg says whom a ban, a mute or an allowance covers.
type subjectArg struct {
	Subject string `arg:"" name:"name|key|cidr" help:"A hero's name, a key's SHA256: fingerprint, an address or range, or all."`
}

// durationFlag says how long a rule lasts.
type durationFlag struct {
	For duration `placeholder:"DURATION" help:"How long, such as 30m, 12h or 7d (default: until it is lifted)."`
}

// A duration is a positive time.Duration that may also be written in days, such as 7d.
type duration time.Duration

func (d *duration) UnmarshalText(typed []byte) error {
	length, err := time.ParseDuration(string(typed))
	if number, isInDays := strings.CutSuffix(string(typed), "d"); isInDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length <= 0 {
		return fmt.Errorf("%q is not a time such as 30m, 12h or 7d", typed)
	}
	*d = duration(length)
	return nil
}

// A jsonFlag is embedded in an admin command that prints a table, to give that command the option --json.
type jsonFlag struct {
	JSON bool `name:"json" help:"Print JSON."`
}

// print prints rows as JSON if --json was given, and otherwise prints table. The first row of table is its heading. If
// there is no other row, print prints ifEmpty instead.
func (f jsonFlag) print(in *invocation, rows any, table [][]string, ifEmpty string) error {
	switch {
	case f.JSON:
		return in.printJSON(rows)
	case len(table) == 1:
		in.printf("%s", ifEmpty)
	default:
		in.printf("%s", text.Table(table))
	}
	return nil
}
