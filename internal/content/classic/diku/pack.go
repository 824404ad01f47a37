package diku

import (
	"strings"
	"sync"
)

// blockSize is the size of the blocks in which a world's strings are kept.
const blockSize = 128 << 10

// blocks has the blocks that still have room, so that a small file does not waste the rest of one.
var blocks = sync.Pool{New: func() any { return new(strings.Builder) }}

// pack returns a copy of a string. The copies lie side by side, because separate ones would be scattered among a load's garbage,
// and would keep its memory from the system.
func pack[Text string | []byte](s Text) string {
	if len(s) == 0 || len(s) > blockSize/8 {
		return strings.Clone(string(s))
	}
	block := blocks.Get().(*strings.Builder)
	defer blocks.Put(block)
	if block.Cap()-block.Len() < len(s) {
		block.Reset()
		block.Grow(blockSize)
	}
	switch s := any(s).(type) {
	case string:
		block.WriteString(s)
	case []byte:
		block.Write(s)
	}
	return block.String()[block.Len()-len(s):]
}
