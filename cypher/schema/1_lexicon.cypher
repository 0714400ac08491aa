// A page's id is its title. One without senses is known only as a hypernym, or only by its inflection.
CREATE NODE TABLE Page(id STRING PRIMARY KEY, title STRING);
// A sense's id is its page's title, # and its position.
CREATE NODE TABLE Sense(
    id STRING PRIMARY KEY,
    position INT64,   // on its page, from 0, in dictionary order
    entry INT64,      // which of the page's words it belongs to, from 0: Boot the boat, Boot the shoe
    gloss STRING,
    pos STRING,       // noun, name or abbreviation
    source STRING,    // wiktionary, thesaurus or table
    usage STRING[],   // notes such as veraltet; null if there are none
    details STRING    // internal: all of the sense as JSON, edges included
);
CREATE NODE TABLE Area(id STRING PRIMARY KEY, name STRING);

CREATE REL TABLE HAS_SENSE(FROM Page TO Sense);
CREATE REL TABLE IN_AREA(FROM Sense TO Area);
// source: section, definition, hyponym list, thesaurus or table. position: from 0, the gloss's genus first.
CREATE REL TABLE HYPERNYM(FROM Sense TO Page, source STRING, position INT64);

// Internal. One node that says which lexicon is loaded, and packed shards: what each source said of each
// page, and a digest of each page's stored senses.
CREATE NODE TABLE Lexicon(id STRING PRIMARY KEY, state STRING);
CREATE NODE TABLE Shard(id STRING PRIMARY KEY, records STRING);
