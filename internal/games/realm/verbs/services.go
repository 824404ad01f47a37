package verbs

import (
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/text"
)

func balance(r *actions.Realm, h *game.Hero, _ string) error {
	if err := town.CheckBank(r, h); err != nil {
		return err
	}
	town.ShowBalance(r, h)
	return nil
}

func deposit(r *actions.Realm, h *game.Hero, typed string) error {
	amount, err := amountToBank(r, h, typed, h.Gold)
	if err != nil {
		return err
	}
	return town.Deposit(r, h, amount)
}

func withdraw(r *actions.Realm, h *game.Hero, typed string) error {
	amount, err := amountToBank(r, h, typed, state.Of(h).Balance)
	if err != nil {
		return err
	}
	return town.Withdraw(r, h, amount)
}

func amountToBank(r *actions.Realm, h *game.Hero, typed string, all int) (int, error) {
	if err := town.CheckBank(r, h); err != nil {
		return 0, err
	}
	return amountMeant(r, typed, all)
}

// amountMeant reads "10", "10 coins" or "all". The result is positive, so that all of nothing is refused as too much.
func amountMeant(r *actions.Realm, typed string, all int) (int, error) {
	number, unit := text.CutWord(typed)
	amount, err := strconv.Atoi(number)
	switch {
	case unit != "" && !isMoney(r, unit):
	case means(r, number, "all"):
		return max(1, all), nil
	case err == nil && amount > 0:
		return amount, nil
	}
	return 0, refuse(r, "amount_needed")
}

// noteMeant reads "3" or "note 3", for a hero who is beside a board.
func noteMeant(r *actions.Realm, h *game.Hero, typed string) (number int, isNote bool) {
	number, err := strconv.Atoi(withoutLeading(r, typed, "note", "message", "board"))
	return number, err == nil && len(town.Boards(r, h)) > 0
}

// lookAtBoard lists the notes on the board that a hero names, and reports whether they have named one.
func lookAtBoard(r *actions.Realm, h *game.Hero, typed string) bool {
	boards := town.Boards(r, h)
	if len(boards) == 0 {
		return false
	}
	board, isNamed := gear.Find(h, typed, boards)
	if !isNamed && means(r, strings.TrimSuffix(typed, "s"), "board", "note") {
		board = boards[0]
		isNamed = true
	}
	if isNamed {
		town.ListNotes(r, h, h.Item(board))
	}
	return isNamed
}

func title(r *actions.Realm, h *game.Hero, typed string) error {
	switch {
	case means(r, typed, "none", "off"):
		town.HideTitles(r, h)
	case typed != "" && !town.ChooseTitle(r, h, typed):
		if err := town.SetTitle(r, h, typed); err != nil {
			return err
		}
	}
	town.ListTitles(r, h)
	return nil
}
