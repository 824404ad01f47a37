package wire

import (
	"fmt"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// A Summary says how a run ended.
type Summary struct {
	game.Run
}

func (Summary) EndsExchange(event.View) bool      { return true }
func (e Summary) Text(event.View) string          { return event.Join(e.blocks(true)) }
func (e Summary) Spoken() string                  { return event.Join(e.blocks(false)) }
func (e Summary) Blocks(event.View) []event.Block { return e.blocks(true) }

func (e Summary) blocks(withArt bool) []event.Block {
	blocks := []event.Block{event.Heading(e.heading())}
	switch {
	case e.Recounted > 0:
		const format = "You have had gold from this catacomb before, so the week's board counts %d of it."
		blocks = append(blocks, event.Lines(fmt.Sprintf(format, e.Gold-e.Recounted)))
	case e.Abandoned:
		const words = "You did not play that roll out, so the board takes a quarter off your next score in this game."
		blocks = append(blocks, event.Lines(words))
	case e.IsLate():
		blocks = append(blocks, event.Lines("The event had closed, so this run is not on its board."))
	case e.Spec.Event != 0:
		blocks = append(blocks, event.Lines("Type event for its board.", event.Choices("event")...))
	}
	if e.Salvage > 0 {
		const format = "You got deep enough to earn %d salvage, which buys callings and relics as gold does. Type buy to see how near you are."
		blocks = append(blocks, event.Lines(fmt.Sprintf(format, e.Salvage), event.Choices("buy")...))
	}
	if e.ID != 0 {
		blocks = append(blocks, event.Lines(fmt.Sprintf("Type replay %d to see it again.", e.ID)))
	}
	if card := e.Spec.Game().Scoring.Card; card != nil && e.Spec.Ranked() {
		blocks = append(blocks,
			event.Lines("Your card gives nothing away, so paste it anywhere:"),
			event.Block{Kind: event.CardBlock, Text: card(e.Run, withArt)},
		)
	}
	return blocks
}

func (e Summary) heading() string {
	heading := "Run over: " + e.Describe() + "."
	switch {
	case e.Spec.Practice:
		heading += " Practice banks nothing."
	case e.Gold > 0:
		heading += fmt.Sprintf(" You bank %d gold.", e.Gold)
	case e.Lost > 0:
		heading += fmt.Sprintf(" You lose the %d gold you carried.", e.Lost)
	}
	return heading
}
