// How the atlas of reliefs encodes what it holds.

// The height that a full byte stands for.
const MAX_RELIEF_HEIGHT_M = 2.0;
// A finish below this is glossy, and one above it shines by itself.
const MATT_FINISH = 0.2;
