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
	// MaxErrorsPerSecond is how many errors a realm reports each second, besides any that switch a script off.
	MaxErrorsPerSecond = 4
	// maxUsageRecords is how many usage records a realm can have before an edit removes those of scripts that have gone.
	maxUsageRecords = 1024
)

// UsedMostOfBudget is the error for the script that is blamed when other scripts are skipped.
const UsedMostOfBudget = "it took the most of a budget that other scripts then lacked"

// A budget is what all of a realm's scripts have spent lately.
type budget struct {
	step, second   period
	errorsReported spending
	// triggers is what the DG triggers have spent in one second.
	triggers spending
}

// A spending is what has been spent in one numbered step or second.
type spending struct {
	number int64
	spent  int
}

// A period is what all scripts together have spent in one step or second. It also knows which script spent the most.
type period struct {
	spending
	topSpender *scriptUsage
	most       int
}

// A scriptUsage records what one script has spent, and how often it has failed. An edit of the script starts a new record.
type scriptUsage struct {
	owner        state.Owner
	digest       uint64
	step, second spending
	// failures counts the script's failures in a row.
	failures int
	// overruns counts the seconds in which the script overran. A minute without an overrun resets it.
	overruns   int
	overranAt  game.Tick
	reportedAt game.Tick
	isOff      bool
}

func (s *Scripts) usageOf(owner state.Owner, program *script.Program) *scriptUsage {
	owner.Monster = nil
	usage := s.usages[owner]
	if usage == nil || usage.digest != program.Digest {
		usage = &scriptUsage{owner: owner, digest: program.Digest}
		s.usages[owner] = usage
	}
	return usage
}

// noteEdit is called after an edit of the realm's content.
func (s *Scripts) noteEdit() {
	s.MayBeOnItems = true // To find out would make an edit cost as much as the realm is large.
	if len(s.usages) > maxUsageRecords {
		s.realm.Charge(len(s.usages))
		maps.DeleteFunc(s.usages, func(owner state.Owner, _ *scriptUsage) bool { return s.realm.ScriptOf(owner) == nil })
	}
}

// advanceTo starts a new period, unless the number is that of the current one.
func (p *period) advanceTo(number int64) {
	if p.number != number {
		*p = period{spending: spending{number: number}}
	}
}

func (p *period) spend(usage *scriptUsage, own *spending, steps int) {
	if own.number != p.number {
		*own = spending{number: p.number}
	}
	p.spent += steps
	own.spent += steps
	if own.spent > p.most {
		p.topSpender = usage
		p.most = own.spent
	}
}

func (s *Scripts) spend(usage *scriptUsage, steps int) {
	s.realm.Charge(steps)
	s.step.spend(usage, &usage.step, steps)
	s.second.spend(usage, &usage.second, steps)
}

// SpentInStep returns what scripts have spent in the zone's latest step.
func (s *Scripts) SpentInStep() int {
	s.step.advanceTo(s.realm.StepNumber())
	return s.step.spent
}

func (s *Scripts) realmHasBudget() bool {
	s.second.advanceTo(int64(s.realm.Now / game.Second))
	return s.SpentInStep() < StepsPerStep && s.second.spent < realmStepsPerSecond
}

// HasBudget reports whether the step can afford one more action, with the scripts that it would ask.
// A command that acts on many things stops when it cannot, so that no script's refusal is skipped for its sake.
func (r *Realm) HasBudget() bool { return !r.OverBudget() && r.Scripts.SpentInStep() < StepsPerStep }

// admit reports whether a script may run now. If the reason that it may not is lack of budget, its builders are told.
func (s *Scripts) admit(usage *scriptUsage, handler *script.Function) bool {
	hasBudget := s.realmHasBudget()
	switch {
	case usage.isOff:
	case !hasBudget && s.second.spent >= realmStepsPerSecond:
		s.noteSkipped(usage, handler, s.second.topSpender)
	case !hasBudget && s.step.most >= StepsPerStep/4:
		s.noteSkipped(usage, handler, s.step.topSpender)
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
func (s *Scripts) noteSkipped(usage *scriptUsage, handler *script.Function, topSpender *scriptUsage) {
	if topSpender != nil {
		s.noteOverrun(topSpender, 0, UsedMostOfBudget)
	}
	s.report(usage, handler.Line, handler.Name+" was skipped: the realm's scripts had too much to do at once")
}

func (s *Scripts) noteFailure(usage *scriptUsage, failure *script.Error) {
	usage.failures++
	s.strike(usage, usage.failures, failure.Line, failure.Cause)
}

// noteOverrun counts a strike at most once a second, so that a single busy moment cannot switch a script off.
func (s *Scripts) noteOverrun(usage *scriptUsage, line int, cause string) {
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

func (s *Scripts) strike(usage *scriptUsage, strikes, line int, cause string) {
	if strikes < MaxStrikes {
		s.report(usage, line, cause)
	} else if !usage.isOff {
		usage.isOff = true
		s.realm.Report(game.ScriptError{Thing: usage.owner.String(), Line: line, Cause: cause, SwitchedOff: true})
	}
}

// report passes an error to the builders. Each script gets one a second, so that a noisy script does not hide the
// errors of others.
func (s *Scripts) report(usage *scriptUsage, line int, cause string) {
	now := s.realm.Now
	if second := int64(now / game.Second); s.errorsReported.number != second {
		s.errorsReported = spending{number: second}
	}
	if s.errorsReported.spent < MaxErrorsPerSecond && now-usage.reportedAt >= game.Second {
		s.errorsReported.spent++
		usage.reportedAt = now
		s.realm.Report(game.ScriptError{Thing: usage.owner.String(), Line: line, Cause: cause})
	}
}
