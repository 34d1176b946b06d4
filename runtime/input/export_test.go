package input

// BlockSize makes small files exercise the cuts between blocks.
func BlockSize(bytes int) Option { return func(s *settings) { s.blockSize = bytes } }
