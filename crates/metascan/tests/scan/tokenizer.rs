//! Where tags, comments and raw text begin and end.

use crate::{assert_seen, assert_seen_for_each};
use charsniff_metascan::{Token, tokens};

#[test]
fn tags() {
    assert_seen(&[
        ("a quoted value hides it", "<p a=\">", false),
        ("in single quotes too", "<p a = '\">", false),
        ("an end tag has attributes", "</p a='>", false),
        ("a slash ends a tag's name", "<p/a='>", false),
        ("a slash ends an attribute's name", "<p a/='>", true),
        ("a quote in a name is a letter", "<p a'>", true),
        ("a quote in an unquoted value too", "<p a=b'>", true),
        ("white space ends an unquoted value", "<p a=b c='>", false),
        ("a name may begin with =", "<p ='>", true),
        ("a value may be missing", "<p a=>", true),
        ("an open tag swallows it", "<p ", false),
        ("any other < is text", "<1 <", true),
        ("</> is nothing", "</>", true),
    ]);
}

#[test]
fn comments() {
    assert_seen(&[
        ("a comment hides it", "<!-- > -> - -> -- >", false),
        ("a comment ends", "<!-- a -->", true),
        ("with more dashes", "<!-- a ---->", true),
        ("with --!>", "<!-- a --!>", true),
        ("with --!-->", "<!-- a --!-->", true),
        ("not with --!->", "<!-- a --!->", false),
        ("not with --!a>", "<!-- a --!a>", false),
        ("<!--> is whole", "<!-->", true),
        ("<!---> is whole", "<!--->", true),
        ("<!----> is whole", "<!---->", true),
        ("<!--!> is not", "<!--!>", false),
        ("<!---!> is not", "<!---!>", false),
        ("<!-> is whole", "<!->", true),
        ("one dash opens a bogus comment", "<!-a->", true),
        ("a doctype ends in spite of quotes", "<!doctype a public '>", true),
        ("<! runs to >", "<!a", false),
        ("<? runs to >", "<?a", false),
        ("</ runs to >", "</ ", false),
    ]);
}

#[test]
fn cdata_sections() {
    assert_seen(&[
        ("a bogus comment in HTML", "<![CDATA[>", true),
        ("a section in SVG", "<svg><![CDATA[> ]> ]] > ]a]>", false),
        ("in an integration point too", "<svg><desc><![CDATA[>", false),
        ("it ends", "<svg><![CDATA[a]]>", true),
        ("with more brackets", "<svg><![CDATA[]]]>", true),
        ("only in capitals", "<svg><![cdata[>", true),
        ("a cut opener is a bogus comment", "<svg><![CDATA>", true),
        ("a wrong letter too", "<svg><![CDATE[>", true),
    ]);
}

#[test]
fn raw_text() {
    let names = "title textarea style script xmp iframe noembed noframes noscript";
    assert_seen_for_each(names, "raw text hides it", "<@>", false);
    assert_seen_for_each(names, "it cannot close itself", "<@/>", false);
    assert_seen_for_each(names, "its end tag ends it", "<@>a<b</@>", true);
    assert_seen_for_each(names, "a longer name does not", "<@></@a></@->", false);
    assert_seen_for_each(names, "a start tag does not", "<@><@>", false);
    assert_seen_for_each(names, "an end tag alone opens nothing", "</@>", true);
    assert_seen(&[
        ("the end tag in capitals", "<title></TITLE\n>", true),
        ("the end tag with a slash", "<title></title/>", true),
        ("the end tag has attributes", "<title></title a='>", false),
        ("long after a <", &format!("<title><{}</title>", " ".repeat(300)), true),
        ("another end tag", "<title></style>", false),
        ("a name split by text", "<title></titl..............<e>", false),
        ("nothing ends plaintext", "<plaintext></plaintext>", false),
    ]);
}

#[test]
fn script_escapes() {
    let far = " ".repeat(40);
    assert_seen(&[
        ("an escape alone hides no end tag", "<script><!--</script>", true),
        ("a start tag alone hides none", "<script><script></script>", true),
        ("both hide one", "<script><!--<script></script>", false),
        ("however far apart", &format!("<script><!--{far}<script>{far}</script>"), false),
        ("but only one", "<script><!--<script></script></script>", true),
        ("and then again", "<script><!--<script></script><script></script>", false),
        ("--> ends both", &format!("<script><!--<script>{far}--></script>"), true),
        ("-> does not", "<script><!--<script>-></script>", false),
        ("-- does not", "<script><!--<script>-- </script>", false),
        ("<!--> ends at once", "<script><!--><script></script>", true),
        ("one dash opens no escape", "<script><!- <script></script>", true),
        ("dashes alone open none", "<script>--<script></script>", true),
        ("a second opener changes nothing", "<script><!--<script><!--</script>", false),
        ("a longer name", "<script><!--<scripts></script>", true),
        ("only a script has escapes", "<style><!--<style></style>", true),
        ("they end with their script", "<script><!--</script><script><script></script>", true),
    ]);
}

#[test]
fn in_a_frameset_only_noframes_holds_raw_text() {
    let count = |page: &str| tokens(page.as_bytes()).count();
    assert_eq!(count("<frameset><noframes><a><b></noframes>"), 3);
    assert_eq!(count("<frameset></noframes><style><a></style>"), 5);
}

#[test]
fn tokens_carry_their_spans() {
    let page = "<!doctype html> <TITLE>t</title >&amp;<a B='c' d=e f/><!--g--></>h";
    let show = |token| match token {
        Token::Text(at) => format!("text {}", &page[at..=at]),
        Token::Attribute { name, value } => {
            format!("{name:?}={}", &page[value])
        }
        Token::Tag(tag) => {
            let slash = |is_there| if is_there { "/" } else { "" };
            let (name, source) = (tag.name.as_bytes().escape_ascii(), &page[tag.span]);
            format!("{}{name}{} {source}", slash(tag.is_end), slash(tag.is_self_closing))
        }
        Token::Comment(span) => format!("comment {}", &page[span]),
    };
    let expected = [
        "comment <!doctype html>",
        "title <TITLE>",
        "/title </title >",
        "text &",
        "b=c",
        "d=e",
        "f=",
        "a/ <a B='c' d=e f/>",
        "comment <!--g-->",
    ];
    assert_eq!(tokens(page.as_bytes()).map(show).collect::<Vec<_>>(), expected);
}
