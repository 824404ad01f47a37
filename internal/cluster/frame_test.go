package cluster

import (
	"reflect"
	"testing"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

func acrossNodes(t *testing.T, d wire.Delivery) *wire.Delivery {
	t.Helper()
	f, err := decodeFrame(encodeFrame([]item{{Link: 1, Delivery: &d}}))
	if err != nil {
		t.Fatal(err)
	}
	return f.Items[0].Delivery
}

func TestAMessageKeepsItsWordsAcrossNodes(t *testing.T) {
	list := game.GroupList{Members: []game.Member{{Name: "Ana"}}}
	sent := []*wire.Message{
		wire.ForActor(list.In(wording.New("es", nil))),
		wire.ForActor(game.ActionReport{Act: "give", Colour: event.Harm}),
		wire.ForActor(wire.Relayed{Hero: "Ana", Words: "Hola."}),
	}
	for i, got := range acrossNodes(t, wire.Delivery{Messages: sent}).Messages {
		want := sent[i]
		if got.Text() != want.Text() || got.Tone() != want.Tone() || got.Spoken() != want.Spoken() {
			t.Errorf("got %q, %v and %q, want %q, %v and %q", got.Text(), got.Tone(), got.Spoken(), want.Text(), want.Tone(), want.Spoken())
		}
		if !reflect.DeepEqual(got.Blocks(), want.Blocks()) {
			t.Errorf("got the blocks %+v, want %+v", got.Blocks(), want.Blocks())
		}
	}
}

func TestTheHeroesOfAGatewayShareOneVocabulary(t *testing.T) {
	sent := &game.Vocabulary{
		Words:  wording.New("es", &wording.Source{Commands: map[string][]string{"look": {"ojear"}}}),
		Verbs:  []game.Verb{{Name: "regar", Kind: game.SkillPrefix + "riego", IsSkill: true, When: game.BetweenRounds}},
		Topics: []game.Topic{{Name: "riego", Text: "Agua."}},
	}
	got := acrossNodes(t, wire.Delivery{Vocabulary: sent}).Vocabulary
	if !reflect.DeepEqual(got.Verbs, sent.Verbs) || !reflect.DeepEqual(got.Topics, sent.Topics) {
		t.Errorf("got %+v, want %+v", got, sent)
	}
	if got.Words.Command("ojear") != "look" || got.Words.Command("norte") != "north" {
		t.Error("the vocabulary has lost its words")
	}
	if again := acrossNodes(t, wire.Delivery{Vocabulary: sent}).Vocabulary; again != got {
		t.Error("the same vocabulary was decoded twice")
	}
	if acrossNodes(t, wire.Delivery{}).Vocabulary != nil {
		t.Error("a delivery has gained a vocabulary")
	}
}
