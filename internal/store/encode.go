package store

import (
	"bytes"
	"encoding/json"
	"sync"

	"catacomb/internal/store/sqldb"
)

// A rowEncoder makes the rows of a bulk statement in memory that later commits use again.
type rowEncoder struct {
	buffer  bytes.Buffer
	encoder *json.Encoder
	rows    []sqldb.Row
	// values has the values of all the rows, end to end.
	values []any
}

var rowEncoders = sync.Pool{New: func() any {
	e := new(rowEncoder)
	e.encoder = json.NewEncoder(&e.buffer)
	return e
}}

func borrowRowEncoder() *rowEncoder { return rowEncoders.Get().(*rowEncoder) }

// encode returns JSON that is valid until release. If the buffer grows meanwhile, the result keeps the old array.
func (e *rowEncoder) encode(tx *sqldb.Tx, value any) []byte {
	start := e.buffer.Len()
	tx.Fail(e.encoder.Encode(value))
	return bytes.TrimSpace(e.buffer.Bytes()[start:])
}

func (e *rowEncoder) addRow(values ...any) {
	start := len(e.values)
	e.values = append(e.values, values...)
	e.rows = append(e.rows, e.values[start:])
}

func (e *rowEncoder) release() {
	clear(e.rows)
	clear(e.values)
	e.rows = e.rows[:0]
	e.values = e.values[:0]
	e.buffer.Reset()
	rowEncoders.Put(e)
}
