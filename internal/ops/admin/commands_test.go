package admin

import (
	"testing"

	"github.com/alecthomas/kong"
)

func TestEveryCommandHasAKnownEffect(t *testing.T) {
	for _, command := range kong.Must(new(Commands)).Model.Children {
		switch effect := commandEffects[command.Name]; effect {
		case effectRead, effectChange, effectAccount:
		default:
			t.Errorf("%s has the effect %q", command.Name, effect)
		}
	}
}
