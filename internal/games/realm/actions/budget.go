package actions

import (
	"fmt"
	"maps"

	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
)

// These budgets are counted in a script's steps. A script pays for its effects in steps too. A call that starts
// always gets the whole of script.MaxSteps, so no script fails because of what another has spent.
const (
	// CallSteps is the price of making a call at all.
	CallSteps = 60
	// StepsPerStep is how much all scripts can spend in one step of the zone before no more calls start.
	StepsPerStep         = 8_000
	scriptStepsPerSecond = 200_000
	realmStepsPerSecond  = 1_000_000

	// MaxStrikes is how many strikes switch a script off. A strike is a failure, or a second in which the script overran.
	MaxStrikes = 10
	// MaxFaultsPerSecond is how many errors a realm reports each second, besides any that switch a script off.
	MaxFaultsPerSecond = 4
	// maxAccounts is how many usage records a realm can have before an edit removes those of scripts that have gone.
	maxAccounts = 1024
)

// TookTheMost is the error for the script that is blamed when other scripts are skipped.
const TookTheMost = "it took the most of a budget that other scripts then lacked"

// A budget is what all of a realm's scripts have spent lately.
type budget struct {
	step, second period
	faults       tab
}

// A tab is what has been spent in one numbered step or second.
type tab struct {
	number int64
	spent  int
}

// A period is what all scripts together have spent in one step or second. It also knows which script spent the most.
type period struct {
	tab
	greediest *Account
	most      int
}

// An Account records what one script has spent, and how often it has failed. An edit of the script starts a new record.
type Account struct {
	owner        state.Owner
	digest       uint64
	step, second tab
	// failures counts the script's failures in a row.
	failures int
	// overruns counts the seconds in which the script overran. A minute without an overrun resets it.
	overruns   int
	overranAt  game.Tick
	reportedAt game.Tick
	isOff      bool
}

func (s *Scripts) accountOf(owner state.Owner, program *script.Program) *Account {
	owner.Monster = nil
	usage := s.accounts[owner]
	if usage == nil || usage.digest != program.Digest {
		usage = &Account{owner: owner, digest: program.Digest}
		s.accounts[owner] = usage
	}
	return usage
}

// noteEdit is called after an edit of the realm's content.
func (s *Scripts) noteEdit() {
	s.MayBeOnItems = true // To find out would make an edit cost as much as the realm is large.
	if len(s.accounts) > maxAccounts {
		s.realm.Charge(len(s.accounts))
		maps.DeleteFunc(s.accounts, func(owner state.Owner, _ *Account) bool { return s.realm.ScriptOf(owner) == nil })
	}
}

// turnTo starts a new period, unless the number is that of the current one.
func (p *period) turnTo(number int64) {
	if p.number != number {
		*p = period{tab: tab{number: number}}
	}
}

func (p *period) spend(usage *Account, own *tab, steps int) {
	if own.number != p.number {
		*own = tab{number: p.number}
	}
	p.spent += steps
	own.spent += steps
	if own.spent > p.most {
		p.greediest = usage
		p.most = own.spent
	}
}

func (s *Scripts) spend(usage *Account, steps int) {
	s.realm.Charge(steps)
	s.step.spend(usage, &usage.step, steps)
	s.second.spend(usage, &usage.second, steps)
}

// SpentInStep returns what scripts have spent in the zone's latest step.
func (s *Scripts) SpentInStep() int {
	s.step.turnTo(s.realm.StepNumber())
	return s.step.spent
}

func (s *Scripts) realmHasBudget() bool {
	s.second.turnTo(int64(s.realm.Now / game.Second))
	return s.SpentInStep() < StepsPerStep && s.second.spent < realmStepsPerSecond
}

// HasBudget reports whether the step can afford one more action, with the scripts that it would ask.
// A command that acts on many things stops when it cannot, so that no script's refusal is skipped for its sake.
func (r *Realm) HasBudget() bool { return !r.OverBudget() && r.Scripts.SpentInStep() < StepsPerStep }

// admit reports whether a script may run now. If the reason that it may not is lack of budget, its builders are told.
func (s *Scripts) admit(usage *Account, handler *script.Function) bool {
	hasBudget := s.realmHasBudget()
	switch {
	case usage.isOff:
	case !hasBudget && s.second.spent >= realmStepsPerSecond:
		s.noteSkipped(usage, handler, s.second.greediest)
	case !hasBudget && s.step.most >= StepsPerStep/4:
		s.noteSkipped(usage, handler, s.step.greediest)
	case !hasBudget:
		s.noteSkipped(usage, handler, nil)
	case usage.second.number == s.second.number && usage.second.spent >= scriptStepsPerSecond:
		s.report(usage, handler.Line, fmt.Sprintf("%s was skipped: a script has %d steps a second", handler.Name, scriptStepsPerSecond))
	default:
		return true
	}
	return false
}

// noteSkipped counts a skipped handler against the script that took the most, if one did.
func (s *Scripts) noteSkipped(usage *Account, handler *script.Function, greediest *Account) {
	if greediest != nil {
		s.noteOverrun(greediest, 0, TookTheMost)
	}
	s.report(usage, handler.Line, handler.Name+" was skipped: the realm's scripts had too much to do at once")
}

func (s *Scripts) noteFailure(usage *Account, failure *script.Error) {
	usage.failures++
	s.strike(usage, usage.failures, failure.Line, failure.Cause)
}

// noteOverrun counts a strike at most once a second, so that a single busy moment cannot switch a script off.
func (s *Scripts) noteOverrun(usage *Account, line int, cause string) {
	sinceLast := s.realm.Now - usage.overranAt
	if sinceLast < game.Second {
		return
	}
	if sinceLast > game.Minute {
		usage.overruns = 0
	}
	usage.overruns++
	usage.overranAt = s.realm.Now
	s.strike(usage, usage.overruns, max(line, 1), cause)
}

func (s *Scripts) strike(usage *Account, strikes, line int, cause string) {
	if strikes < MaxStrikes {
		s.report(usage, line, cause)
	} else if !usage.isOff {
		usage.isOff = true
		s.realm.Report(game.ScriptError{Thing: usage.owner.String(), Line: line, Cause: cause, SwitchedOff: true})
	}
}

// report passes an error to the builders. Each script gets one a second, so that a noisy script does not hide the
// errors of others.
func (s *Scripts) report(usage *Account, line int, cause string) {
	now := s.realm.Now
	if second := int64(now / game.Second); s.faults.number != second {
		s.faults = tab{number: second}
	}
	if s.faults.spent < MaxFaultsPerSecond && now-usage.reportedAt >= game.Second {
		s.faults.spent++
		usage.reportedAt = now
		s.realm.Report(game.ScriptError{Thing: usage.owner.String(), Line: line, Cause: cause})
	}
}
