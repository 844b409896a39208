// NSXMLDocument is read, changed, compared and written.
// Expected: Apple's documentation; the forms of XMLString and XPath are from memory of public logs.
#import <Foundation/Foundation.h>

#define say(...) puts([NSString stringWithFormat:__VA_ARGS__].UTF8String)

static NSXMLDocument *parse(NSString *xml) {
    NSError *error;
    NSXMLDocument *document = [[NSXMLDocument alloc] initWithXMLString:xml options:0 error:&error];
    if (!document) say(@"%@ %ld", error.domain, error.code);
    return document;
}

int main(void) {
    @autoreleasepool {
        NSXMLDocument *menu = parse(@"<?xml version='1.0' encoding='GBK'?>\n<menu xmlns:t='urn:tea' z='1' a='&quot;'>\n"
                                     " <t:item>茶 &amp; <![CDATA[<cake>]]></t:item>\n <!--note--><item/><item/></menu>");
        NSXMLElement *root = menu.rootElement;
        NSXMLElement *tea = [root elementsForLocalName:@"item" URI:@"urn:tea"].firstObject;
        say(@"%@\n%@ in %@ at level %lu", menu, tea.stringValue, tea.URI, tea.level);
        say(@"%@ %@", root.children.lastObject.XPath, [root attributeForName:@"a"].XPath);
        say(@"again: %d", [[[NSXMLDocument alloc] initWithData:menu.XMLData options:0 error:NULL] isEqual:menu]);

        NSXMLDocument *copy = menu.copy;
        NSXMLNode *second = tea.nextSibling;
        [tea detach];
        NSCAssert(second.index == 0 && second.nextSibling.index == 1, @"a node's index follows its siblings");
        [root addAttribute:[NSXMLNode attributeWithName:@"z" stringValue:@"2"]];
        [root replaceChildAtIndex:0 withNode:[NSXMLNode elementWithName:@"note" stringValue:@"a<b"]];
        say(@"%@\nequal: %d", [root XMLStringWithOptions:NSXMLNodePrettyPrint | NSXMLNodeCompactEmptyElement], [copy isEqual:menu]);
        say(@"any order: %d", [parse(@"<a x='1' y='2'/>") isEqual:parse(@"<a y='2' x='1'></a>")]);
        @try {
            [(NSXMLElement *)root.children[0] addChild:root];
        } @catch (NSException *exception) {
            say(@"%@", exception.name);
        }
        parse(@"<a></b>");
        parse([@"" stringByPaddingToLength:3000 withString:@"<a>" startingAtIndex:0]);
        say(@"%@", CFBridgingRelease(CFXMLCreateStringByUnescapingEntities(NULL, CFSTR("&#x41;&lt;; &no; &"), NULL)));
    }
}
