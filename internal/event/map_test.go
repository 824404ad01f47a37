package event

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestAMapsLabelsAndMarksAreWordsInItsCells(t *testing.T) {
	for passages, want := range map[bool]string{
		false: `{"rows":1,"cols":2,"cells":[{},{"seen":true,"mark":"trap","note":"musk"}]}`,
		true:  `{"rows":1,"cols":2,"passages":true,"cells":[{},{"seen":true,"mark":"trap","name":"musk"}]}`,
	} {
		drawn := Map{Rows: 1, Cols: 2, Passages: passages, Cells: []Cell{{}, {Seen: true, Mark: TrapMark}}}
		drawn.SetLabel(1, "musk")
		if got, err := json.Marshal(drawn); string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
		var read Map
		if err := json.Unmarshal([]byte(want), &read); !reflect.DeepEqual(read, drawn) {
			t.Errorf("read %+v (%v), want %+v", read, err, drawn)
		}
	}
}
