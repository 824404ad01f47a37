package store

import (
	"bytes"
	"encoding/json"
	"sync"

	"catacomb/internal/store/sqldb"
)

// A rowEncoder holds the JSON or the text of many rows in one buffer, which later commits use again.
type rowEncoder struct {
	buffer  bytes.Buffer
	encoder *json.Encoder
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

func (e *rowEncoder) release() {
	e.buffer.Reset()
	rowEncoders.Put(e)
}
