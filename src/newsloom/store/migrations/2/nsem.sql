-- NSEM's losses now place the articles, which takes other training settings. Its slots, words and
-- storylines carry over, with one storyline in each slot.
UPDATE grouping_choice SET settings = json_set(
    json_remove(settings, '$.novelty', '$.follow', '$.margin', '$.steps', '$.learning_rate'),
    '$.slot_storylines', 1
) WHERE linker = 'nsem';
DELETE FROM nsem_arrays WHERE name = 'used';
