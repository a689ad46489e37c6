//! One byte for a whole tag, so that one mutation changes a page's structure.

use std::sync::LazyLock;

const NAMES: &str = "html,head,body,frameset,template,title,script,style,noscript,noframes,\
    textarea,xmp,iframe,noembed,svg,svg/,g,desc,foreignObject,math,mi,mglyph,annotation-xml,\
    annotation-xml encoding=text/html,table,caption,colgroup,col,tbody,tr,td,select,option,p,div,\
    span,a,b,font,font size,nobr,li,ul,h1,h2,form,button,object,br,input,input type=hidden,link,\
    frame,ruby,rt,![CDATA[a]],meta charset=gbk,pre,!doctype html";

/// Turns bytes from 0x80 into start tags, and bytes from 0xC0 into end tags.
pub fn spell_out(input: &[u8]) -> Vec<u8> {
    static TAGS: LazyLock<Vec<&str>> = LazyLock::new(|| NAMES.split(',').collect());
    let mut page = Vec::new();
    for &byte in input {
        match TAGS.get(usize::from(byte % 64)) {
            Some(tag) if byte >= 0xC0 => page.extend([b"</", tag.as_bytes(), b">"].concat()),
            Some(tag) if byte >= 0x80 => page.extend([b"<", tag.as_bytes(), b">"].concat()),
            _ => page.push(byte),
        }
    }
    page
}
