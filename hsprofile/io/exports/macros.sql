-- Functions that the formats share.

CREATE MACRO unescaped(text) AS replace(replace(replace(text, '&lt;', '<'), '&gt;', '>'), '&amp;', '&');

-- Paragraphs and breaks become line ends. Other tags go without a trace, because spans split links and names.
CREATE MACRO untagged(html) AS regexp_replace(
    regexp_replace(html, '(?i)<br\s*/?>|</(p|div|li|blockquote|pre|h\d)>', chr(10), 'g'),
    '</?[a-zA-Z][^<>]*>', '', 'g');
-- Mastodon puts a link to a quoted post in an element of its own.
CREATE MACRO unquoted(html) AS regexp_replace(
    regexp_replace(html, '(?s)<p class="[^"]*quote-inline.*?</p>', '', 'g'),
    '(?s)<span class="[^"]*quote-inline.*?</a>\s*</span>', '', 'g');
CREATE MACRO html_text(html) AS trim(
    unescaped(replace(replace(replace(replace(untagged(unquoted(html)),
        '&quot;', '"'), '&#39;', ''''), '&apos;', ''''), '&nbsp;', ' ')),
    ' ' || chr(10));
-- Words about a tag, such as "use <br> here", are not markup.
CREATE MACRO is_html(text) AS contains(text, '</')
    AND regexp_matches(text, '(?is)^\s*<(p|div)\b.*</(p|div)>|<a\s[^<>]*href=.*</a>');

CREATE MACRO lookup(keys, items, key) AS items[list_position(keys, nullif(key, ''))];
CREATE MACRO sole(items) AS if(len(items) = 1, items[1], NULL);
CREATE MACRO is_true(text) AS lower(trim(text)) IN ('true', 'yes', '1', '1.0');
CREATE MACRO is_retweet(text) AS starts_with(text, 'RT @') OR starts_with(text, 'RT #USER#');
CREATE MACRO paragraphs(first, second) AS
    nullif(concat_ws(chr(10) || chr(10), nullif(first, ''), nullif(second, '')), '');
-- What X puts in place of a post that it withholds.
CREATE MACRO is_withheld(text) AS regexp_matches(text,
    '^(RT @\w+: )?(@\w+.s account|This (Tweet|Post) from @\w+) (has been|is) (withheld|temporarily unavailable)');
-- twarc-csv writes a line end as \n and, if asked, a whole cell as a JSON string.
CREATE MACRO json_cell(cell) AS if(cell IN ('NaN', 'null'), NULL, trim(cell, ' "'));
-- A post may itself stand in quotes, so a quoted id or an escape must show that the cell is JSON.
CREATE MACRO twarc_text(cell, id) AS if(
    cell LIKE '"%"' AND (id LIKE '"%' OR regexp_matches(cell, '\\["u]')) AND json_valid(cell),
    cell ->> '$', replace(cell, '\n', chr(10)));
CREATE MACRO x_link(handle, id) AS 'https://x.com/' || coalesce(handle, 'i/web') || '/status/' || id;
CREATE MACRO bluesky_link(uri) AS
    replace(replace(uri, 'at://', 'https://bsky.app/profile/'), '/app.bsky.feed.post/', '/post/');

-- In digits alone the year must come first, because 01/02/2024 can be read two ways.
-- A number counts from 1970, in a unit that its length gives.
CREATE MACRO any_time(text) AS CASE
    WHEN regexp_matches(text, '^\d{4}[-/]\d') THEN try_cast(text AS TIMESTAMPTZ)
    WHEN regexp_full_match(text, '20\d{6}') THEN try_strptime(text, '%Y%m%d')
    WHEN regexp_full_match(text, '(\d{9,10}|\d{12,13}|\d{15,16}|\d{18,19})([.]\d*)?') THEN
        to_timestamp(try_cast(text AS DOUBLE) / pow(1000, (length(split_part(text, '.', 1)) - 9) // 3))
    ELSE try_strptime(text, ['%a %b %d %H:%M:%S %z %Y', '%a, %d %b %Y %H:%M:%S %z',
        '%d %b %Y', '%d %B %Y', '%b %d, %Y', '%B %d, %Y']) END;
