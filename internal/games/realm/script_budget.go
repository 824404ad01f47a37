package realm

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/script"
)

// Budgets, in a script's steps. Effects are paid for in the same. A call that starts always has
// script.MaxSteps to itself, so no script fails for what another has spent.
const (
	callSteps   = 60        // of making one at all
	stepSteps   = 8_000     // after which no call starts in the same step of the zone
	scriptSteps = 200_000   // of one script in a second
	realmSteps  = 1_000_000 // of them all in a second

	// maxStrikes switches a script off: so many failures in a row, or seconds of overrunning with no minute's pause.
	maxStrikes = 10
	maxFaults  = 4 // that a realm reports in a second, besides any switching off
)

// A budget is what scripts have spent lately.
type budget struct {
	accounts     map[owner]*account // with no dweller
	step, second period
	faults       struct{ second, count int64 }
}

// A period is a step of the zone, or a second.
type period struct {
	tab
	greediest *account
	most      int
}

// A tab is what has been spent in one period.
type tab struct {
	number int64
	spent  int
}

// An account is one script's. An edit of the script starts a new one.
type account struct {
	budget       *budget
	owner        owner
	digest       uint64
	step, second tab
	failures     int
	overruns     int
	overran      game.Tick
	reported     game.Tick
	isOff        bool
}

func (b *budget) accountOf(o owner, p *script.Program) *account {
	o.dweller = nil
	a := b.accounts[o]
	if a == nil || a.digest != p.Digest {
		if b.accounts == nil {
			b.accounts = make(map[owner]*account)
		}
		a = &account{budget: b, owner: o, digest: p.Digest}
		b.accounts[o] = a
	}
	return a
}

func (p *period) turnTo(number int64) {
	if p.number != number {
		*p = period{tab: tab{number: number}}
	}
}

func (p *period) spend(a *account, own *tab, steps int) {
	if own.number != p.number {
		*own = tab{number: p.number}
	}
	p.spent, own.spent = p.spent+steps, own.spent+steps
	if own.spent > p.most {
		p.greediest, p.most = a, own.spent
	}
}

func (b *budget) spend(a *account, steps int) {
	b.step.spend(a, &a.step, steps)
	b.second.spend(a, &a.second, steps)
}

// stepHasRoom reports whether the zone's step can afford another call.
func (b *budget) stepHasRoom(z *game.Zone) bool {
	b.step.turnTo(z.StepNumber())
	return b.step.spent < stepSteps
}

// hasRoom reports whether the realm can.
func (b *budget) hasRoom(z *game.Zone) bool {
	b.second.turnTo(int64(z.Now / game.Second))
	return b.stepHasRoom(z) && b.second.spent < realmSteps
}

// admit reports whether a script may run now. If it is for want of budget that it may not, the builders are told.
func (b *budget) admit(z *game.Zone, a *account, f *script.Function) bool {
	switch {
	case a.isOff:
	case !b.hasRoom(z) && b.second.spent >= realmSteps:
		b.starve(z, a, f, b.second.greediest)
	case !b.hasRoom(z) && b.step.most >= stepSteps/4:
		b.starve(z, a, f, b.step.greediest)
	case !b.hasRoom(z):
		b.starve(z, a, f, nil)
	case a.second.number == b.second.number && a.second.spent >= scriptSteps:
		a.report(z, f.Line, fmt.Sprintf("%s was skipped: a script has %d steps a second", f.Name, scriptSteps))
	default:
		return true
	}
	return false
}

const tookTheMost = "it took the most of a budget that other scripts then lacked"

// starve is for a handler that is skipped. It counts against whichever script took the most, which may be nil.
func (b *budget) starve(z *game.Zone, a *account, f *script.Function, greediest *account) {
	if greediest != nil {
		greediest.overrun(z, 0, tookTheMost)
	}
	a.report(z, f.Line, f.Name+" was skipped: the realm's scripts had too much to do at once")
}

func (a *account) fail(z *game.Zone, failure *script.Error) {
	a.failures++
	a.strike(z, a.failures, failure.Line, failure.Cause)
}

// overrun counts once a second at most, so that no single moment switches a script off.
func (a *account) overrun(z *game.Zone, line int, cause string) {
	if z.Now-a.overran > game.Minute {
		a.overruns = 0
	} else if z.Now-a.overran < game.Second {
		return
	}
	a.overruns, a.overran = a.overruns+1, z.Now
	a.strike(z, a.overruns, max(line, 1), cause)
}

func (a *account) strike(z *game.Zone, strikes, line int, cause string) {
	if strikes < maxStrikes {
		a.report(z, line, cause)
	} else if !a.isOff {
		a.isOff = true
		z.Report(game.Fault{Thing: a.owner.String(), Line: line, Cause: cause, SwitchedOff: true})
	}
}

// report gives a script one fault a second, so that a noisy one hides no other's.
func (a *account) report(z *game.Zone, line int, cause string) {
	faults := &a.budget.faults
	if second := int64(z.Now / game.Second); faults.second != second {
		faults.second, faults.count = second, 0
	}
	if faults.count < maxFaults && z.Now-a.reported >= game.Second {
		faults.count, a.reported = faults.count+1, z.Now
		z.Report(game.Fault{Thing: a.owner.String(), Line: line, Cause: cause})
	}
}

// Prices of effects, by what each costs the actor and whoever must read it.
const (
	readSteps  = 20
	talkSteps  = 150 // and one for each byte
	heroSteps  = 500 // of saving a hero and drawing their panel, unless it is the one whom the handler is for
	thingSteps = 150
	bodySteps  = 400 // of making, moving or removing a monster
	moveSteps  = 1_000
)

// stirSteps is the price of bringing a room up to date.
func stirSteps(rm *content.Room) int {
	steps := 40 + 4*len(rm.Exits) + 10*countPlaced(rm.Items)
	for _, spawn := range rm.Monsters {
		steps += 40 + 10*countPlaced(spawn.Carries)
	}
	return steps
}

func countPlaced(all []content.Placement) int {
	n := len(all)
	for i := 0; i < len(all) && n < script.MaxSteps; i++ {
		n += countPlaced(all[i].Inside)
	}
	return n
}
