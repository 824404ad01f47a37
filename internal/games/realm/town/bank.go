package town

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// CheckBank says why a hero cannot bank where they are, if they cannot.
func CheckBank(r *actions.Realm, h *game.Hero) error {
	if err := actions.CheckHands(r, h); err != nil {
		return err
	}
	hasTeller := monsterWho(r, h, func(kind *content.MonsterKind) bool { return kind.Bank }) != nil
	if hasTeller || slices.ContainsFunc(r.InReach(h), func(t game.Thing) bool { return h.Item(t).Bank }) {
		return nil
	}
	return actions.Refuse(r, "bank_none")
}

// ShowBalance tells a hero what they have in the bank.
func ShowBalance(r *actions.Realm, h *game.Hero) {
	balance := state.Of(h).Balance
	var commands []string
	if h.Gold > 0 {
		commands = append(commands, "deposit all")
	}
	if balance > 0 {
		commands = append(commands, "withdraw all")
	}
	r.Show(h, Counter{Words: r.Words.Text("bank_balance", "n", balance, "carried", h.Gold), Choices: choices(r, commands...)})
}

// Deposit moves a positive amount from a hero's purse to the bank.
func Deposit(r *actions.Realm, h *game.Hero, amount int) error {
	if amount > h.Gold {
		return actions.Refuse(r, "bank_purse_short", "n", h.Gold)
	}
	transfer(r, h, amount, "act_deposit")
	return nil
}

// Withdraw moves a positive amount from the bank to a hero's purse.
func Withdraw(r *actions.Realm, h *game.Hero, amount int) error {
	if balance := state.Of(h).Balance; amount > balance {
		return actions.Refuse(r, "bank_balance_short", "n", balance)
	}
	transfer(r, h, -amount, "act_withdraw")
	return nil
}

func transfer(r *actions.Realm, h *game.Hero, toBank int, phrase string) {
	r.History.Explain(r.State, h, history.Cause{How: history.Banked}, func() {
		h.Gold -= toBank
		state.Of(h).Balance += toBank
	})
	r.HeroChanged(h)
	r.SaveFirst(h)
	r.ShowAll(h, view.NewAct(r.Words, phrase, "who", h.Noun(), "n", max(toBank, -toBank)))
	ShowBalance(r, h)
}
